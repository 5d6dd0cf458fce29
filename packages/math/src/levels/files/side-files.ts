// A level names its side files as they lay on its author's machine: with backslashes, in the wrong case, under
// C:\Users, or in a folder that was lost when the files were dropped one by one. So a name is tried as it is written,
// then beside the file that holds it, then anywhere in a dropped folder or zip. Every try is a path within the store,
// so no name, however it is written, reaches another folder or another server.
import { checkFileCount, decodePath, fileNameOf, foldName, normalizePath, type FileStore } from './file-store';

/** A side file that was found. */
export interface SideFile {
  path: string;
  bytes: Uint8Array;
}

const PARALLEL_READS = 8;
const ABSOLUTE = /^([\\/]|[a-z][a-z\d+.-]*:)/i;

/** Finds the files that a level names, and reads each once. */
export class SideFiles {
  private readonly reads = new Map<string, Promise<Uint8Array | undefined>>();
  private readonly queues: Promise<unknown>[] = Array(PARALLEL_READS).fill(Promise.resolve());
  private readonly pathsByName = new Map<string, string[]>();

  constructor(
    private readonly store: FileStore,
    private readonly warn: (message: string) => void,
    private readonly signal?: AbortSignal,
  ) {
    for (const path of store.paths ?? []) {
      const name = foldName(fileNameOf(path));
      const namesakes = this.pathsByName.get(name) ?? [];
      namesakes.push(path);
      this.pathsByName.set(name, namesakes);
    }
  }

  /** Finds the file that the one at `from` names as `reference`. */
  async find(from: string, reference: string): Promise<SideFile | undefined> {
    const folder = from.slice(0, from.lastIndexOf('/') + 1);
    // glTF writes names as addresses, with %20 for a space. Many exporters do not, so the raw name is tried too.
    const spellings = [decodePath(reference.split('?')[0]), reference];
    const names = spellings.map(fileNameOf);
    if (names.includes('')) return undefined;
    const tries = [...(ABSOLUTE.test(reference) ? [] : spellings), ...names].map((name) =>
      normalizePath(folder + name),
    );
    for (const wanted of new Set(tries)) {
      const path = wanted && this.spellAsListed(wanted);
      const bytes = path && path !== from && (await this.read(path));
      if (bytes) return { path, bytes };
    }
    const [path, ...others] = names.map((name) => this.pathsByName.get(foldName(name))).find(Boolean) ?? [];
    const bytes = path && path !== from && others.length === 0 && (await this.read(path));
    if (!bytes) return undefined;
    this.warn(`"${reference}" is not where the level says, so "${path}" was used.`);
    return { path, bytes };
  }

  private spellAsListed(path: string): string | undefined {
    if (!this.store.paths) return path;
    const namesakes = this.pathsByName.get(foldName(fileNameOf(path))) ?? [];
    return namesakes.includes(path) ? path : namesakes.find((other) => foldName(other) === foldName(path));
  }

  private read(path: string): Promise<Uint8Array | undefined> {
    let reading = this.reads.get(path);
    if (!reading) {
      checkFileCount(this.reads.size + 1);
      const queue = this.reads.size % PARALLEL_READS;
      // A failure ends the whole read, so it also cancels what waits behind it.
      reading = this.queues[queue].then(() => {
        this.signal?.throwIfAborted();
        return this.store.read(path);
      });
      this.reads.set(path, (this.queues[queue] = reading));
    }
    return reading;
  }
}
