let table: Int32Array | undefined;

/** Four tables of 256, so that each step takes four bytes. */
function createTable(): Int32Array {
  const entries = new Int32Array(1024);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
    entries[byte] = crc;
  }
  for (let i = 256; i < 1024; i++) entries[i] = (entries[i - 256] >>> 8) ^ entries[entries[i - 256] & 255];
  return entries;
}

/** The CRC-32 that zip and PNG use. */
export function crc32(bytes: Uint8Array): number {
  const entries = (table ??= createTable());
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let i = 0;
  for (; i + 4 <= bytes.length; i += 4) {
    crc ^= words.getInt32(i, true);
    crc =
      entries[768 + (crc & 255)] ^
      entries[512 + ((crc >>> 8) & 255)] ^
      entries[256 + ((crc >>> 16) & 255)] ^
      entries[crc >>> 24];
  }
  for (; i < bytes.length; i++) crc = (crc >>> 8) ^ entries[(crc ^ bytes[i]) & 255];
  return ~crc >>> 0;
}
