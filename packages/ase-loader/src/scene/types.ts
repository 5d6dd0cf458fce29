import type { Clip, Timeline } from '../animation/types';
import type { Color, MaterialData } from './material';

/** A whole file as plain data: right-handed, Y up. It crosses to a worker as it is. */
export interface SceneData {
  /** Every object, in file order, except that a parent always comes before its children. Targets come last. */
  nodes: NodeData[];
  /** The file's top-level materials. Those of a multi/sub-object material are in its `subMaterials`. */
  materials: MaterialData[];
  /** The clips that were asked for or that the file names; otherwise one, `default`, if anything moves. */
  clips: Clip[];
  /** The file's frame range and all of its keys. Absent where the file has neither. */
  timeline?: Timeline;
  /** The ambient light, where the file states one. */
  ambient?: Color;
  /** The background colour, where the file states one. */
  background?: Color;
  /** What was wrong with the file and how it was mended, in file order. */
  warnings: Warning[];
}

/**
 * What a node is. A `target` is the point at which a camera or a light aims. A `reference` stands for a node of another
 * file, in a DirectX file that holds nothing but animation.
 */
export type NodeKind = 'mesh' | 'helper' | 'group' | 'shape' | 'camera' | 'light' | 'target' | 'reference';

/** One object of the hierarchy. */
export interface NodeData {
  /** Its name in the file, which need not be unique. */
  name: string;
  /** What it is. */
  kind: NodeKind;
  /** The index of its parent in `nodes`, or -1. */
  parent: number;
  /** The rest pose: 16 numbers, with the translation at 12 to 14. It can mirror and shear. */
  worldMatrix: number[];
  /** Its triangles. Absent where it has none. */
  mesh?: MeshData;
  /** The polylines of a shape. */
  lines?: ShapeLine[];
  /** The lens of a camera, which looks down the node's -Z with +Y up. */
  camera?: CameraData;
  /** The settings of a light, which shines down the node's -Z. */
  light?: LightData;
  /** The index of the node at which this camera or light aims. */
  target?: number;
  /** The colour in which to draw whatever has no material. */
  color?: Color;
  /** Whether it casts shadows, where the file says. */
  castsShadows?: boolean;
  /** Whether shadows fall on it, where the file says. */
  receivesShadows?: boolean;
}

/** Triangles in their node's space, ready for a GPU. The front of triangle abc is where (b − a) × (c − a) points. */
export interface MeshData {
  /** Three numbers a vertex. */
  positions: Float32Array;
  /** Three numbers a vertex, of unit length. */
  normals: Float32Array;
  /** Three vertices a triangle, sorted by part. */
  indices: Uint32Array;
  /** The sets of texture coordinates, by rising channel. Maps use the first. */
  uvs: UvSet[];
  /** Red, green, blue and alpha for each vertex. */
  colors?: Float32Array;
  /** One run of `indices` for each material in use. */
  parts: MeshPart[];
  /** The shapes of a vertex animation, which a `vertexFrame` track steps through. */
  frames?: VertexFrame[];
  /** How other nodes bend this mesh. */
  skin?: Skin;
}

/** One set of texture coordinates. */
export interface UvSet {
  /** The number of the mapping channel, from 1. Numbers can be skipped. */
  channel: number;
  /** U and V for each vertex. V points up the image. */
  values: Float32Array;
}

/** The triangles of a mesh that share a material. */
export interface MeshPart {
  /** Where the run starts in `indices`. */
  start: number;
  /** How many indices it has. */
  count: number;
  /** One of the scene's materials or sub-materials. Where it is absent, draw in the node's `color`. */
  material?: MaterialData;
}

/** A mesh's shape at one moment of a vertex animation. */
export interface VertexFrame {
  /** Laid out like the mesh's positions. */
  positions: Float32Array;
  /** Laid out like the mesh's normals. */
  normals: Float32Array;
}

/** Up to four weighted joints a vertex. */
export interface Skin {
  /** The index of each joint in `nodes`. */
  joints: number[];
  /** Four indices into `joints` for each vertex. */
  indices: Uint16Array;
  /** Four weights for each vertex, largest first, that add up to 1. */
  weights: Float32Array;
  /**
   * For each joint, the 16 numbers that take the mesh's positions into that joint's space. Absent where the mesh is bound
   * in the rest pose. Where a DirectX file has them, the positions are those of another pose, and the skin bends them
   * even at rest: `worldMeshes` and `deformMesh` give the shape that shows.
   */
  inverseBindMatrices?: number[][];
}

/** One polyline of a shape. */
export interface ShapeLine {
  /** Three numbers a point, in the node's space. */
  points: Float32Array;
  /** Whether the last point joins the first. */
  closed: boolean;
}

/** A perspective camera. */
export interface CameraData {
  /** The horizontal field of view, in radians. */
  fov: number;
  /** The near distance, which is often 0. */
  near: number;
  /** The far distance. */
  far: number;
}

/** A light. */
export interface LightData {
  /** How it spreads. */
  type: 'point' | 'spot' | 'directional';
  /** Its colour. */
  color: Color;
  /** The multiplier of its colour. */
  intensity: number;
  /** Whether it is switched on. */
  enabled: boolean;
  /** The whole angle of a spot's fully lit cone, in radians. */
  innerAngle: number;
  /** The whole angle of the cone outside which a spot is dark, in radians. */
  outerAngle: number;
  /** The distance at which it has faded out. Absent where it does not fade. */
  range?: number;
}

/** Something that was wrong with a file that loaded all the same. */
export interface Warning {
  /** A stable name for the kind of fault, such as `BAD_INDEX`. */
  code: string;
  /** The line, from 1. It is 0 in a binary file, where the message gives the byte. */
  line: number;
  /** The place, the fault and what was done about it. */
  message: string;
}
