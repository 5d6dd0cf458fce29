const CHUNK_BYTES = 1 << 20;

function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark: these formats open in ASCII, so every second byte is zero.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return 'utf-16be';
  return undefined;
}

/** Turns UTF-16 into UTF-8 and drops a byte order mark. 8-bit text is not copied. */
export function toEightBit(bytes: Uint8Array): Uint8Array {
  const order = utf16Order(bytes);
  if (!order) return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  const decoder = new TextDecoder(order);
  const encoder = new TextEncoder();
  // The worst case. Pages that are never written, two thirds of it as a rule, cost no memory.
  const out = new Uint8Array(Math.ceil(bytes.length * 1.5) + 3);
  let length = 0;
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    const text = decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true });
    length += encoder.encodeInto(text, out.subarray(length)).written;
  }
  return out.subarray(0, length);
}
