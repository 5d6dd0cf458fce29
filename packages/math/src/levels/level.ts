import { EngineError } from '../engine-error';

/** An image as the file held it. */
export interface LevelTexture {
  /** The encoded image. */
  bytes: Uint8Array;
  /** Such as `image/png`. */
  mimeType: string;
}

/** How a mesh looks. Meshes with the same material share the object. */
export interface LevelMaterial {
  /** Its name in the file. */
  name: string;
  /** Linear red, green and blue, from 0 to 1. An OBJ gives none, since its colours are in another file. */
  color?: [number, number, number];
  /** 1 is opaque. */
  opacity: number;
  /** Whether things may show through it, by blending or by cut-outs in its texture. */
  seeThrough: boolean;
  /** The colour map, where the file holds it. */
  texture?: LevelTexture;
}

/** One object of a level, or the part of one that has a single material, in the file's world space. */
export interface LevelMesh {
  /** Its name in the file, which may be empty or repeat. */
  name: string;
  /** x, y, z of each vertex. */
  positions: Float32Array;
  /** Three vertex numbers a triangle. */
  indices: Uint32Array;
  /** A normal for each vertex, where the file gives them all. */
  normals?: Float32Array;
  /** u, v of each vertex, with v = 0 at the bottom of the image, where the file gives any. */
  uvs?: Float32Array;
  /** Its material, where it has one. */
  material?: LevelMaterial;
}

/** What a level file holds. */
export interface Level {
  /** The meshes, in the file's order. There is at least one triangle among them. */
  meshes: LevelMesh[];
  /** What was skipped or repaired. */
  warnings: string[];
}

export function tooManyTriangles(limit: number): EngineError {
  return new EngineError('LEVEL_TOO_LARGE', `It has more than ${limit} triangles. Simplify it, or raise maxTriangles.`);
}
