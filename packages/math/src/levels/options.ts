import type { Level, LevelTexture } from './level';

/** A file that is already in memory. */
export interface LevelFile {
  /** Its name, with any folders before it, such as `textures/brick.png`. */
  name: string;
  /** Its content. */
  bytes: Uint8Array;
}

/** An ASE, 3DS or DirectX file, as {@link ReadLevelOptions.readModel} is given it. */
export interface ModelFile extends LevelFile {
  /** The format, as told from the content. */
  format: 'ase' | '3ds' | 'x';
  /** Reads an image that the model names. Where it is missing, this gives undefined and the level gets a warning. */
  readTexture(path: string): Promise<LevelTexture | undefined>;
}

/** Options of {@link readLevel}. */
export interface ReadLevelOptions {
  /** The file's name, to put in errors. Among several files, or in a zip, it also says which one is the level. */
  name?: string;
  /** A level with more triangles is refused. @defaultValue 5,000,000 */
  maxTriangles?: number;
  /** A level is refused when the files that it uses, unpacked, hold more bytes together. @defaultValue 256 MiB */
  maxBytes?: number;
  /** Set this to false to skip the images, when you need only shapes and colours. @defaultValue true */
  textures?: boolean;
  /** For a level at a URL: the folder whose files it may name, ending in a slash. @defaultValue the level's own folder */
  root?: URL;
  /** Stops the reading, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Reads the formats of `@engine/ase-loader`, which are refused without it. */
  readModel?: (file: ModelFile) => Level | Promise<Level>;
}
