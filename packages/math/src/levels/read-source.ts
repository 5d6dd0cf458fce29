import { checkRange } from '../check';
import { EngineError } from '../engine-error';
import { identifyFile } from '../file/identify';
import { tooManyTriangles, type ReadContext } from './context';
import { chooseLevel } from './files/choose-level';
import { ByteBudget, type FileStore } from './files/file-store';
import { findImage } from './files/images';
import { SideFiles } from './files/side-files';
import { readText } from './files/text';
import { openZip } from './files/zip-store';
import { readGltf } from './gltf/read-gltf';
import type { Level, LevelMesh } from './level';
import { readObj } from './obj/read-obj';
import type { ReadLevelOptions } from './options';

/** The files of a level. */
export interface OpenedSource {
  store: FileStore;
  /** The level's path in the store, where that is known without looking. */
  main?: string;
  /** What to call the level, in place of that path. */
  name?: string;
}

type Options = Omit<ReadLevelOptions, 'root'>;

const MAX_WARNINGS = 50;
const MAX_WARNING_LENGTH = 1000;

/** Reads a level from any kind of source, and puts its name in any error. */
export async function readFromSource(
  givenName: string | undefined,
  options: Options,
  open: (budget: ByteBudget) => Promise<OpenedSource>,
): Promise<Level> {
  const maxTriangles = checkRange('maxTriangles', options.maxTriangles ?? 5_000_000, 0, Infinity);
  const maxBytes = checkRange('maxBytes', options.maxBytes ?? 256 * 2 ** 20, 0, Infinity);
  const { signal, textures = true } = options;
  const warnings = new Set<string>();
  const warn = (message: string): void => {
    const isFull = warnings.size >= MAX_WARNINGS && !warnings.has(message);
    warnings.add(isFull ? 'There are more faults than are listed here.' : message.slice(0, MAX_WARNING_LENGTH));
  };
  let name = givenName;
  const readMain = async ({ store, main, name: shownName }: OpenedSource): Promise<[FileStore, string, Uint8Array]> => {
    const path = main ?? chooseLevel(store.paths ?? [], options.name, Boolean(options.readModel), warn);
    name = shownName ?? (path || name);
    const bytes = await store.read(path);
    if (!bytes)
      throw new EngineError('UNREADABLE_FILE', 'It is not a plain file within its folder. Give the file itself.');
    return [store, path, bytes];
  };

  try {
    signal?.throwIfAborted();
    let [store, path, bytes] = await readMain(await open(new ByteBudget(maxBytes)));
    if (identifyFile(bytes)?.format === 'zip') {
      [store, path, bytes] = await readMain({ store: await openZip(bytes, new ByteBudget(maxBytes), signal) });
    }
    const files = new SideFiles(store, warn, signal);
    const context: ReadContext = {
      path,
      maxTriangles,
      textures,
      warn,
      findFile: (reference) => files.find(path, reference),
      findImage: async (reference, from = path) => (textures ? findImage(files, from, reference, warn) : undefined),
    };
    const meshes = (await readByContent(bytes, context, options)).filter(({ indices }) => indices.length > 0);
    signal?.throwIfAborted();
    if (meshes.length === 0) {
      const hint = [...warnings].slice(0, 3).join(' ') || 'Export it with faces.';
      throw new EngineError('LEVEL_EMPTY', `It holds no triangles. ${hint}`);
    }
    return { ...(name && { name }), meshes, warnings: [...warnings] };
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof EngineError)) throw error;
    const message = `${name ? `"${name}"` : 'The level'} cannot be read. ${error.message}`;
    throw new EngineError(error.code, message, { cause: error.cause });
  }
}

async function readByContent(bytes: Uint8Array, context: ReadContext, { readModel }: Options): Promise<LevelMesh[]> {
  const identity = identifyFile(bytes);
  const format = identity?.format;
  if (format === 'glb') return readGltf(bytes, context);
  if (format === 'gltf') return readGltf(readText(bytes), context);
  if (readModel && (format === 'ase' || format === '3ds' || format === 'x')) {
    const { meshes, warnings } = await readModel({
      format,
      name: context.path,
      bytes,
      readTexture: (path) => context.findImage(path),
    });
    const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
    if (triangles > context.maxTriangles) throw tooManyTriangles(context.maxTriangles);
    for (const warning of warnings) context.warn(warning);
    return meshes;
  }
  if (identity && format !== 'obj') throw new EngineError('LEVEL_UNKNOWN_FORMAT', `This is ${identity.description}.`);
  // An OBJ has no signature, and may open with any amount of comment.
  const text = readText(bytes);
  if (format === 'obj' || /^[^\S\r\n]*[vf]\s/im.test(text)) return readObj(text, context);
  throw new EngineError('LEVEL_UNKNOWN_FORMAT', 'It is neither OBJ nor glTF. Give an .obj, a .glb or a .gltf file.');
}
