/** What a texture shows past its edge: the image again, its mirror image, or its last pixel. */
export type TextureWrap = 'repeat' | 'mirror' | 'clamp';

/** An image as the file held it. Textures with the same image share its bytes. */
export interface LevelTexture {
  /** The encoded image. */
  bytes: Uint8Array;
  /** Such as `image/png`, `image/webp` or `image/ktx2`. */
  mimeType: string;
  /** How it wraps along u and along v. This is left out where it repeats along both. */
  wrap?: [TextureWrap, TextureWrap];
}

/** How a mesh looks. Meshes with the same material share the object. */
export interface LevelMaterial {
  /** Its name in the file. */
  name: string;
  /** Linear red, green and blue, from 0 to 1. An OBJ has a colour only where its `.mtl` gives one. */
  color?: [number, number, number];
  /** 1 is opaque. Clear glass gets 0.2, so that it still shows when it is drawn by blending. */
  opacity: number;
  /** Whether things may show through it, by blending, as glass, or by cut-outs in its texture. */
  seeThrough: boolean;
  /** For a cut-out, such as leaves: the texture's alpha below which nothing is drawn. */
  alphaCutoff?: number;
  /** True where the file asks for both sides of its faces to be drawn. */
  doubleSided?: boolean;
  /** The image that gives it its colours, which `color` multiplies. */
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
  /** Linear red, green, blue and alpha of each vertex, where the file gives them. They multiply the material's colour. */
  colors?: Float32Array;
  /** Its material, where it has one. */
  material?: LevelMaterial;
}

/** What a level file holds. */
export interface Level {
  /** The name of the file that was read, where it has one. In a folder or a zip, this is its path there. */
  name?: string;
  /** The meshes, in the file's order. There is at least one triangle among them. */
  meshes: LevelMesh[];
  /** What was skipped or repaired, in sentences that you can show to the user as text. */
  warnings: string[];
}
