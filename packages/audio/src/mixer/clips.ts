import { EngineError } from '@engine/math';
import { fetchSound, undecodable } from './fetch-sound';

/** A decoded sound, ready to play any number of times at once. */
export type Clip = AudioBuffer;

/** A URL, a file's bytes, or samples that are already decoded. */
export type ClipSource = string | URL | Blob | ArrayBuffer | ArrayBufferView | AudioBuffer;

export function isClip(value: unknown): value is Clip {
  return typeof (value as Clip | undefined)?.getChannelData === 'function';
}

/** Decodes clips, and keeps those that came from a URL. */
export class Clips {
  #context: BaseAudioContext;
  #byUrl = new Map<string, { loading: Promise<Clip>; clip?: Clip }>();
  #lastPicked = new WeakMap<Clip, Clip>();

  constructor(context: BaseAudioContext) {
    this.#context = context;
  }

  async load(source: ClipSource): Promise<Clip> {
    if (isClip(source)) return source;
    if (typeof source !== 'string' && !(source instanceof URL)) return this.#decode(source, (source as File)?.name);
    const url = String(source);
    const cached = this.#byUrl.get(url);
    if (cached) return cached.loading;
    const entry: { loading: Promise<Clip>; clip?: Clip } = { loading: this.fetch(url) };
    this.#byUrl.set(url, entry);
    try {
      return (entry.clip = await entry.loading);
    } catch (error) {
      if (this.#byUrl.get(url) === entry) this.#byUrl.delete(url); // So that it can be tried again.
      throw error;
    }
  }

  /** Loads past the cache. */
  async fetch(url: string): Promise<Clip> {
    return this.#decode(await fetchSound(url), url);
  }

  /** Forgets a clip, and gives it if it had loaded. */
  unload(which: Clip | string | URL): Clip | undefined {
    const clip = isClip(which) ? which : this.#byUrl.get(String(which))?.clip;
    for (const [url, entry] of this.#byUrl)
      if (url === String(which) || (clip && entry.clip === clip)) this.#byUrl.delete(url);
    return clip;
  }

  clear(): void {
    this.#byUrl.clear();
  }

  /** One of the clips. A set is known by its first, so the array may be written out afresh at each call. */
  pick(given: Clip | readonly Clip[], random: () => number): Clip {
    if (isClip(given)) return given;
    if (!Array.isArray(given) || given.length === 0 || !given.every(isClip)) {
      throw new EngineError('BAD_CLIP', 'There is no clip to play. Give what `await audio.load(url)` returns.');
    }
    const fresh = given.filter((clip) => clip !== this.#lastPicked.get(given[0]));
    const picked = fresh[Math.floor(random() * fresh.length)] ?? given[0];
    this.#lastPicked.set(given[0], picked);
    return picked;
  }

  async #decode(source: Response | Blob | ArrayBuffer | ArrayBufferView, name?: string): Promise<Clip> {
    try {
      // Decoding empties the buffer that it is given, so the caller's bytes go through a Blob, which copies them.
      const body = 'arrayBuffer' in source ? source : new Blob([source as BlobPart]);
      return await this.#context.decodeAudioData(await body.arrayBuffer());
    } catch (cause) {
      throw undecodable(name, cause);
    }
  }
}
