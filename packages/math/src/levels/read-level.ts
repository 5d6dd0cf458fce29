import { EngineError } from '../engine-error';
import { createListedStore, fileNameOf, normalizePath, type ByteBudget } from './files/file-store';
import { openUrl } from './files/url-store';
import type { Level } from './level';
import type { LevelFile, ReadLevelOptions } from './options';
import { readFromSource, type OpenedSource } from './read-source';

/** A level's bytes or text, its address, a file, or all the files of a folder. Any of the files may be a zip. */
export type LevelSource = Uint8Array | ArrayBuffer | string | URL | Blob | LevelFile | Iterable<File | LevelFile>;

/**
 * Reads an `.obj`, a `.glb` or a `.gltf` into plain meshes, in the file's own units and axes. The format is told from
 * the content. A string is taken as the file's text, so give an address as a `URL`.
 *
 * Side files, such as the `.bin`, the `.mtl` and images, are looked for only with the level: among the files given,
 * in its zip, or in its folder on the server.
 * @example const { meshes, warnings } = await readLevel(new URL('levels/castle.gltf', location.href));
 * @example const { meshes, warnings } = await readLevel(fileInput.files);
 */
export async function readLevel(source: LevelSource, options: ReadLevelOptions = {}): Promise<Level> {
  const ownName =
    source instanceof URL ? fileNameOf(source.pathname).slice(0, 100) : (source as Partial<File> | null)?.name;
  const name = options.name ?? ownName;
  return readFromSource(name, options, async (budget) => open(source, name, options, budget));
}

function open(
  source: LevelSource,
  name: string | undefined,
  options: ReadLevelOptions,
  budget: ByteBudget,
): OpenedSource {
  if (source instanceof URL) return { ...openUrl(source, options.root, budget, options.signal), name: options.name };
  if (typeof source === 'object' && source !== null && Symbol.iterator in source && !ArrayBuffer.isView(source)) {
    return { store: createListedStore(Array.from(source, (file) => [pathOf(file), () => readBytes(file, budget)])) };
  }
  const main = normalizePath(fileNameOf(name ?? '')) ?? '';
  return { store: createListedStore([[main, () => readBytes(source, budget)]]), main, name };
}

function pathOf(file: File | LevelFile): string {
  if (typeof file?.name !== 'string') throw notAFile();
  return (file as File).webkitRelativePath || file.name;
}

async function readBytes(file: LevelSource, budget: ByteBudget): Promise<Uint8Array> {
  if (file instanceof Blob) {
    budget.spend(file.size);
    try {
      return new Uint8Array(await file.arrayBuffer());
    } catch (cause) {
      throw new EngineError('UNREADABLE_FILE', 'A file was moved or changed, or is a folder. Choose it again.', {
        cause,
      });
    }
  }
  const content = (file as LevelFile | null)?.bytes ?? file;
  if (typeof content === 'string') {
    budget.spend(content.length);
    return new TextEncoder().encode(content);
  }
  const binary = content as Uint8Array | ArrayBuffer;
  if (typeof binary?.byteLength !== 'number') throw notAFile();
  budget.spend(binary.byteLength);
  return ArrayBuffer.isView(binary)
    ? new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength)
    : new Uint8Array(binary);
}

function notAFile(): EngineError {
  return new EngineError('LEVEL_UNKNOWN_FORMAT', "Give the file's bytes or its text, a URL, or a list of files.");
}
