/**
 * Decodes a text file as editors save it: UTF-8, or UTF-16 either way round, with or without a byte order mark.
 * What is not valid UTF-8 is read in `legacyEncoding`, so this never throws on the bytes.
 */
export function decodeText(bytes: Uint8Array, legacyEncoding = 'windows-1252'): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const hasMark = first === 0xef && second === 0xbb && bytes[2] === 0xbf;
    const decoder = new TextDecoder(hasMark ? 'utf-8' : legacyEncoding);
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses €, œ and curly quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  }
}
