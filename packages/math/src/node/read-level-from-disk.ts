import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { invalidArgument } from '../check';
import { EngineError } from '../engine-error';
import { checkFileCount, foldName, isClutter, type FileStore } from '../levels/files/file-store';
import type { Level } from '../levels/level';
import type { ReadLevelOptions } from '../levels/options';
import { readFromSource } from '../levels/read-source';

/** Options of {@link readLevelFromDisk}. */
export interface ReadLevelFromDiskOptions extends Omit<ReadLevelOptions, 'root'> {
  /** The folder whose files the level may name, at any depth. @defaultValue the level's own folder */
  root?: string;
}

/**
 * Reads a level and its side files from disk. The path may be that of a level, a zip or a folder.
 * Neither a name in the level nor a symbolic link beside it can lead to a file outside the level's folder.
 * @example const { meshes, warnings } = await readLevelFromDisk('levels/castle.gltf');
 */
export async function readLevelFromDisk(path: string | URL, options: ReadLevelFromDiskOptions = {}): Promise<Level> {
  const given = path instanceof URL ? fileURLToPath(path) : path;
  return readFromSource(options.name ?? given, options, async (budget) => {
    const stats = await stat(given).catch((cause) => {
      throw cause.code === 'ENOENT'
        ? new EngineError('NO_SUCH_FILE', 'There is no such file. Check the path.')
        : unreadable(cause);
    });
    const root = resolve(options.root ?? (stats.isDirectory() ? given : dirname(given)));
    if (!isWithin(root, resolve(given))) throw invalidArgument('root', options.root, 'a folder that holds the level');
    const inRoot = relative(root, resolve(given)).replaceAll(sep, '/');
    const store: FileStore = {
      async read(path) {
        // The user named the level, so that one file may be a link to anywhere, or a pipe.
        const file = path === inRoot ? given : await locate(root, path);
        if (file === undefined) return undefined;
        const { size } = await stat(file);
        budget.spend(size);
        const bytes = await readFile(file, { signal: options.signal }).catch((cause) => {
          throw unreadable(cause);
        });
        budget.spend(bytes.length - size);
        return bytes;
      },
    };
    if (!stats.isDirectory()) return { store, main: inRoot, name: options.name ?? basename(given) };
    return { store: { ...store, paths: await listFolder(root, inRoot, []) } };
  });
}

/** Finds a plain file below `root`. Files made on Windows often get the case of a name wrong, so any case will do. */
async function locate(root: string, path: string): Promise<string | undefined> {
  try {
    let file = root;
    for (const part of path.split('/')) {
      const isThere = await stat(join(file, part)).then(Boolean, () => false);
      const name = isThere ? part : (await readdir(file)).find((other) => foldName(other) === foldName(part));
      if (name === undefined) return undefined;
      file = join(file, name);
    }
    file = await realpath(file);
    return isWithin(await realpath(root), file) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

async function listFolder(root: string, folder: string, paths: string[]): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((cause) => {
    throw unreadable(cause);
  });
  for (const entry of entries) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (isClutter(entry.name)) continue;
    if (entry.isDirectory()) await listFolder(root, path, paths);
    else checkFileCount(paths.push(path));
  }
  return paths;
}

function isWithin(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

function unreadable(cause: Error): EngineError {
  return new EngineError('UNREADABLE_FILE', `The system says "${cause.message}". Check the path and its permissions.`, {
    cause,
  });
}
