import type { LevelTexture } from '../level';
import type { SideFiles } from './side-files';

const SIGNATURES: [start: RegExp, mimeType: string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^.{4}ftypavi[fs]/s, 'image/avif'],
  [/^\xabKTX 20/, 'image/ktx2'],
  [/^GIF8/, 'image/gif'],
  [/^BM/, 'image/bmp'],
  [/^DDS /, 'image/vnd-ms.dds'],
];

/** The type of an image, from its content, since files are often misnamed. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

/** Reads the image that the file at `from` names, or says why it was left out. */
export async function findImage(
  files: SideFiles,
  from: string,
  reference: string,
  warn: (message: string) => void,
): Promise<LevelTexture | undefined> {
  const file = await files.find(from, reference);
  if (!file) return void warn(`The image "${reference}" does not lie with the level, and was left out.`);
  // A TGA has no signature. Its second byte says whether it has a palette.
  const mimeType =
    imageTypeOf(file.bytes) ?? (/\.tga$/i.test(file.path) && file.bytes[1] <= 1 ? 'image/x-tga' : undefined);
  if (!mimeType) return void warn(`"${reference}" is not a known kind of image, and was left out. Save it as PNG.`);
  return { bytes: file.bytes, mimeType };
}
