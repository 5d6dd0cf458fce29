/**
 * What a track moves. A node's local matrix scales along the axes that `scaleAxis` turns to, then rotates, then
 * translates. `vertexFrame` is a fractional index into its mesh's `frames`.
 */
export type TrackProperty = 'position' | 'rotation' | 'scale' | 'scaleAxis' | 'vertexFrame';

/** The keys of one property of one node, relative to its parent. Values run evenly from key to key. */
export interface Track {
  /** The index of the node. */
  node: number;
  /** What moves. */
  property: TrackProperty;
  /** The time of each key in seconds, rising. There is at least one. */
  times: Float32Array;
  /** For each key, x, y, z of a position or scale; x, y, z, w of a quaternion; or one frame index. */
  values: Float32Array;
}

/** A named animation. */
export interface Clip {
  /** Its name. */
  name: string;
  /** Its length in seconds. */
  duration: number;
  /** Whether it repeats, or holds its ends. */
  loop: boolean;
  /** Its keys, all between 0 and `duration`. What has no track keeps its rest value. */
  tracks: Track[];
}

/** A file's time line, from which clips are cut. That of a DirectX file is its first animation set. */
export interface Timeline {
  /** The frame at time 0. */
  firstFrame: number;
  /** The last frame of the file's range. */
  lastFrame: number;
  /** Frames a second. */
  frameRate: number;
  /** The file's ticks in one frame. */
  ticksPerFrame: number;
  /** Every key, including those outside the range. */
  tracks: Track[];
}

/** The local transform of every node, in the order of `nodes`. */
export interface Transforms {
  /** x, y, z for each node. */
  positions: Float32Array;
  /** A quaternion x, y, z, w for each node. */
  rotations: Float32Array;
  /** x, y, z for each node. All three are negative in a mirrored node. */
  scales: Float32Array;
  /** A quaternion for each node that turns the axes of its scale. It is the identity unless the node shears. */
  scaleAxes: Float32Array;
  /** For each node, the fractional index of its mesh's vertex frame, or -1 for the mesh as it is. */
  vertexFrames: Float32Array;
}

/** A scene at one moment. Make it once with `createPose`, and reuse it. */
export interface Pose extends Transforms {
  /** The values that sampling gives to whatever a clip does not move. */
  readonly rest: Transforms;
}
