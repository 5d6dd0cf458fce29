import { EngineError } from '../../engine-error';

/** Where a level and its side files lie: a list of files, a zip, a folder on disk or a folder on a server. */
export interface FileStore {
  /** Every file in it, where it can be listed. */
  paths?: string[];
  /** Reads a path as {@link normalizePath} gives it. Undefined means that there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
}

const MAX_FILES = 20_000;

/** Counts the bytes of all the files that one level reads. A store spends them before it allocates them. */
export class ByteBudget {
  private spent = 0;

  constructor(readonly limit: number) {}

  spend(bytes: number): void {
    if ((this.spent += bytes) <= this.limit) return;
    const limit = `${Number((this.limit / 2 ** 20).toPrecision(3))} MiB`;
    throw new EngineError(
      'LEVEL_TOO_LARGE',
      `It has over ${limit}, which is the limit. Simplify it, or raise maxBytes.`,
    );
  }
}

export function checkFileCount(count: number): void {
  if (count <= MAX_FILES) return;
  throw new EngineError(
    'LEVEL_TOO_LARGE',
    `It has over ${MAX_FILES} files. Give only the level and those that it uses.`,
  );
}

/** Gives a path with forward slashes and no `.` or `..`, or undefined where it climbs out of its store. */
export function normalizePath(path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** Undoes the escapes of an address, such as `%20`. A path with a percent sign of its own stays as it is. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Makes equal the names that Windows and macOS take to be the same. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Whether a path is among the files that systems and tools leave in a folder, such as `__MACOSX/._level.obj`. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.|(__MACOSX|node_modules)(\/|$))/.test(path);
}

/** Makes a store from each file's path and a function that reads it. */
export function createListedStore(files: [path: string, read: () => Promise<Uint8Array>][]): FileStore {
  checkFileCount(files.length);
  const readers = new Map(files.map(([path, read]) => [normalizePath(path) ?? fileNameOf(path), read]));
  return { paths: [...readers.keys()], read: async (path) => readers.get(path)?.() };
}
