import { EngineError } from '../engine-error';
import { decodeText } from '../file/text';
import { readGltf } from './gltf';
import type { Level } from './level';
import { readObj } from './obj';

/** Options of {@link readLevel}. */
export interface ReadLevelOptions {
  /** The file's name, to put in errors. The format is told from the content. */
  name?: string;
  /** A level with more triangles is refused. @defaultValue 5,000,000 */
  maxTriangles?: number;
}

const MAX_BYTES = 256 * 2 ** 20;

/** What people mistake for a level, by how it starts. */
const LOOKALIKES: [start: RegExp, what: string][] = [
  [/^\s*<(!doctype html|html)/i, 'a web page, so the address may be wrong'],
  [/^\s*</, 'an XML file'],
  [/^\s*\*3DSMAX_ASCIIEXPORT/, 'an ASE scene, which @engine/ase-loader reads'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, so run `git lfs pull` for the real file'],
  [/^(Kaydara FBX|; FBX)/, 'an FBX file'],
  [/^BLENDER/, 'a Blender file'],
  [/^PK[^ -~]{2}/, 'a zip archive, which must be unpacked first'],
  [/^(.PNG|GIF8|.{6}(JFIF|Exif))/s, 'an image'],
  [/^(\s|#[^\r\n]*[\r\n])*newmtl\s/, 'a material library, so look for the .obj beside it'],
];

/**
 * Reads an `.obj`, a `.glb` or a self-contained `.gltf` into plain meshes, in the file's own units and axes.
 * It opens no other file. A string is taken as the file's text. The limit is 256 MiB.
 * @example const { meshes } = await readLevel(await file.arrayBuffer(), { name: file.name });
 */
export async function readLevel(
  file: Uint8Array | ArrayBuffer | string,
  { name, maxTriangles = 5_000_000 }: ReadLevelOptions = {},
): Promise<Level> {
  try {
    return await readByContent(file, maxTriangles);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const message = `${name ? `"${name}"` : 'The level'} cannot be read. ${error.message}`;
    throw new EngineError(error.code, message, { cause: error.cause });
  }
}

async function readByContent(file: Uint8Array | ArrayBuffer | string, maxTriangles: number): Promise<Level> {
  if (typeof file !== 'string' && typeof file?.byteLength !== 'number') {
    throw new EngineError('LEVEL_UNKNOWN_FORMAT', "Give the file's bytes or its text.");
  }
  const content = typeof file === 'string' || ArrayBuffer.isView(file) ? file : new Uint8Array(file);
  if (content.length > MAX_BYTES) {
    throw new EngineError('LEVEL_TOO_LARGE', `It has ${content.length} bytes, and the limit is 256 MiB. Simplify it.`);
  }
  if (typeof content !== 'string' && String.fromCharCode(...content.subarray(0, 4)) === 'glTF') {
    return requireTriangles(await readGltf(content, maxTriangles));
  }
  const text = typeof content === 'string' ? content : decodeText(content);
  const start = text.trimStart().slice(0, 512);
  if (start.startsWith('{')) return requireTriangles(await readGltf(text.trimStart(), maxTriangles));

  const what = start ? LOOKALIKES.find(([pattern]) => pattern.test(start))?.[1] : 'empty';
  if (what || !/^[^\S\r\n]*[vf]\s/im.test(text)) {
    throw new EngineError(
      'LEVEL_UNKNOWN_FORMAT',
      `It is ${what ?? 'neither OBJ nor glTF'}. Give an .obj or a .glb file.`,
    );
  }
  return requireTriangles(readObj(text, maxTriangles));
}

function requireTriangles({ meshes, warnings }: Level): Level {
  const solid = meshes.filter(({ indices }) => indices.length > 0);
  if (solid.length > 0) return { meshes: solid, warnings };
  const hint = warnings[0] ?? 'Export it with faces, not only points or lines.';
  throw new EngineError('LEVEL_EMPTY', `It holds no triangles. ${hint}`);
}
