import type { Mat4Like, MeshLike, QuatLike, Vec3Like } from '@engine/math';
import type { MaterialChoice } from './materials';

/** Triangles, and what they are made of. */
export interface AcousticMesh extends MeshLike {
  /** What it does to sound. @defaultValue the `material` option */
  acousticMaterial?: MaterialChoice;
}

/** Options of {@link createAcoustics}. */
export interface AcousticsOptions {
  /** What the meshes that name no material are made of. @defaultValue 'default' */
  material?: MaterialChoice;
  /** Metres in one unit of your world. Give the listener's `distanceFactor`. @defaultValue 1 */
  distanceFactor?: number;
  /** Openings a little wider than this many metres are always found, and narrower ones may not be. @defaultValue 0.25 */
  resolution?: number;
  /** Scales the reverb of rooms. 0 turns it off. @defaultValue 1 */
  reverb?: number;
  /** Scales the first echoes from near walls. 0 turns them off. @defaultValue 1 */
  reflections?: number;
  /** Scales how much searching each `audio.update` may do. With more, paths follow fast sounds sooner. @defaultValue 1 */
  effort?: number;
  /** Gets the share of the preparation that is done, rising to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the preparation, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How a sound is heard at a place. */
export interface Hearing {
  /** How loud its low notes are, beside the same sound one metre away in the open. It is 0.1 at ten metres in the open. */
  volume: number;
  /** The unit vector from the listener toward where it seems to come from. */
  direction: Vec3Like;
  /** The length of the way that it comes. */
  distance: number;
  /** The share of its high notes that it loses, beyond `volume`: 0 in the open, and near 1 through a wall. */
  dullness: number;
}

/** One way by which a sound reaches the listener. */
export interface SoundPath {
  /** The listener, each corner, and then the source. */
  points: Vec3Like[];
  /** Its say in the direction that is heard. The shares of one sound's paths add up to 1. */
  share: number;
  /** Whether it passes through a wall or a shut door. */
  isThroughWall: boolean;
}

/** How the space round a point echoes. */
export interface Room {
  /** How long an echo takes to die away by 60 dB. It is 0 in the open. */
  seconds: number;
  /** How well the space keeps sound in, from 0 in the open to 1 in a closed room. */
  enclosure: number;
}

/** Options of {@link Acoustics.addBody}. */
export interface AcousticBodyOptions {
  /** Where its origin starts. @defaultValue the world's origin */
  position?: Vec3Like;
  /** How it is turned, as a quaternion. @defaultValue not at all */
  rotation?: QuatLike;
}

/** A door, or any other thing that blocks sound and moves. */
export interface AcousticBody {
  /** Puts it in a new place. With no rotation, it keeps the last one given. */
  moveTo(position: Vec3Like, rotation?: QuatLike | null): void;
  /** Places it by a matrix, which may scale it too. */
  setMatrix(matrix: Mat4Like): void;
  /** Takes it out for good. */
  remove(): void;
}

/** What a level does to sound. Give it to `audio.acoustics`, or ask it directly, in a page or in Node. */
export interface Acoustics {
  /** The resolution in use, in metres. It is coarser than was asked for where the level is very large. */
  readonly resolution: number;
  /**
   * Tells how a sound at `source` is heard at `listener`. Give `out` to have it filled in, where a new object would be made.
   * @example if (acoustics.hear(guard.position, player.position).volume > 0.05) raiseAlarm();
   */
  hear(listener: Vec3Like, source: Vec3Like, out?: Hearing): Hearing;
  /** Lists the paths that `hear` blends, the one with most say first. It is for drawing them. */
  findPaths(listener: Vec3Like, source: Vec3Like): SoundPath[];
  /** Measures the space round a point. */
  roomAt(point: Vec3Like): Room;
  /**
   * Adds a thing that moves. Its mesh is in its own space, and is left out of the level's.
   * @example const door = acoustics.addBody(doorMesh, { position: hinge }); door.moveTo(hinge, rotation);
   */
  addBody(mesh: AcousticMesh | readonly AcousticMesh[], options?: AcousticBodyOptions): AcousticBody;
  /** Prepares another level off the main thread, and then changes over. Bodies stay. Of overlapping calls the last wins. */
  setLevel(level: AcousticMesh | readonly AcousticMesh[]): Promise<void>;
}
