/** Somewhere to keep baked files between runs. */
export interface PvsCache {
  /** The bytes kept under a key, if any. A key is 16 hex digits. */
  get(key: string): Promise<Uint8Array | undefined> | Uint8Array | undefined;
  /** Keeps bytes under a key. */
  set(key: string, bytes: Uint8Array<ArrayBuffer>): unknown;
}

const CACHE_NAME = 'engine-visibility';
/** Each edit of a level makes a new key, so the oldest files have to go. */
const MOST_FILES = 32;

/** The origin's Cache Storage. Node has none, nor has a page that is neither on HTTPS nor on localhost. */
export function browserCache(): PvsCache | null {
  // In a sandboxed frame, even `typeof caches` throws.
  if (!('caches' in globalThis)) return null;
  const urlOf = (key: string): string => `/${CACHE_NAME}/${key}.pvs`;
  return {
    async get(key) {
      const response = await (await caches.open(CACHE_NAME)).match(urlOf(key));
      return response && new Uint8Array(await response.arrayBuffer());
    },
    async set(key, bytes) {
      const cache = await caches.open(CACHE_NAME);
      await cache.put(urlOf(key), new Response(bytes));
      for (const old of (await cache.keys()).slice(0, -MOST_FILES)) await cache.delete(old);
    },
  };
}
