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

/**
 * The MIME type of an image, from its first bytes, since files are often misnamed. It is undefined for an unknown kind,
 * and for TGA, which has no signature.
 * @example imageTypeOf(bytes) === 'image/png';
 */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

/** Where a TGA file's header holds these. */
export const TGA_HEADER = { hasPalette: 1, type: 2, width: 12, height: 14, length: 18 };
/** With a palette, in colour and in grey; then the same three, compressed. */
const TGA_TYPES = [1, 2, 3, 9, 10, 11];

/** Goes by whether the header makes sense. */
export function isTga(bytes: Uint8Array): boolean {
  const { length, hasPalette, type } = TGA_HEADER;
  return bytes.length >= length && bytes[hasPalette] <= 1 && TGA_TYPES.includes(bytes[type]);
}
