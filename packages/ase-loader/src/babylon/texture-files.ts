import { FilesInputStore } from '@babylonjs/core/Misc/filesInputStore.js';
import { findTexture, pathTails, withImageExtensions } from '../scene/texture-paths';

/** Where a model's images come from. */
export interface TextureOptions {
  /**
   * The URL of the model's folder. Nothing outside it is fetched. `'file:'` means the files in Babylon's
   * `FilesInputStore`. @defaultValue none, and no image is fetched
   */
  rootUrl?: string;
  /**
   * Finds an image itself, anywhere. It gets the path as the file gives it, and answers with a URL or the image's
   * bytes; with `null` to do without; or with `undefined` to have the model's folder searched.
   */
  resolveTexture?: (path: string) => ResolvedTexture | Promise<ResolvedTexture>;
}

/** The answer of `resolveTexture`. */
export type ResolvedTexture = string | Uint8Array | null | undefined;

/** An encoded image. Babylon picks a decoder by the extension of its name. */
export interface ImageFile {
  name: string;
  bytes: Uint8Array;
}

/** The image of a map, `null` where the caller wants none, or `undefined` where it cannot be found. */
export async function loadImageFile(
  path: string,
  { rootUrl, resolveTexture }: TextureOptions,
): Promise<ImageFile | null | undefined> {
  const resolved = await resolveTexture?.(path);
  if (resolved === null) return null;
  if (typeof resolved === 'string') return fetchImage(resolved);
  if (resolved) return { name: path, bytes: resolved };
  if (rootUrl === undefined) return undefined;
  if (rootUrl === 'file:') {
    const name = findTexture(path, Object.keys(FilesInputStore.FilesToLoad));
    return name === undefined
      ? name
      : { name, bytes: new Uint8Array(await FilesInputStore.FilesToLoad[name].arrayBuffer()) };
  }
  const folder = rootUrl === '' || rootUrl.endsWith('/') ? rootUrl : `${rootUrl}/`;
  for (const guess of guessPlaces(path)) {
    // Encoded, a name can be neither "%2e%2e" nor a query.
    const image = await fetchImage(folder + guess.split('/').map(encodeURIComponent).join('/'));
    if (image) return image;
  }
  return undefined;
}

/**
 * Decodes an image with its bottom row first, if the browser can. Babylon would hand the bytes to an `<img>` through a
 * `blob:` URL, which a Content-Security-Policy blocks unless it says otherwise. Its own decoders, as for TGA, need no URL.
 */
export async function decodeInPage(bytes: Uint8Array): Promise<ImageBitmap | undefined> {
  try {
    const options = { imageOrientation: 'flipY', premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
    return await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), options);
  } catch {
    return undefined;
  }
}

/** A server lists no files, so the likely places are tried in turn: twenty at the most. */
function guessPlaces(path: string): Set<string> {
  const tails = pathTails(path.replace(/\p{Cs}/gu, '_'));
  const name = tails.at(-1);
  if (name === undefined) return new Set();
  const isRelative = tails[0] === path.replaceAll('\\', '/').replace(/^\.\//, '');
  const places = [...(isRelative ? [tails[0]] : []), name, ...tails.slice(-4, -1).reverse()];
  const named = places.map((place) => withImageExtensions(place)[0]);
  const lowerCase = named.map((place) => place.toLowerCase());
  const lowerExtension = name.replace(/\.\w+$/, (extension) => extension.toLowerCase());
  const otherFormats = [...withImageExtensions(lowerExtension), ...withImageExtensions(name.toLowerCase())];
  return new Set(
    [...new Set([...named, ...lowerCase, named[isRelative ? 1 : 0].toUpperCase(), ...otherFormats])].slice(0, 20),
  );
}

async function fetchImage(url: string): Promise<ImageFile | undefined> {
  try {
    const response = await fetch(url);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Servers of single-page apps answer every miss with their page.
    const isImage = response.ok && !response.headers.get('content-type')?.startsWith('text/html');
    return isImage ? { name: url.replace(/[?#].*/, ''), bytes } : undefined;
  } catch {
    return undefined;
  }
}
