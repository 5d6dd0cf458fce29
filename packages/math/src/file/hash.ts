/**
 * A 64-bit hash, as 16 hex digits, for telling whether a bake's source or a state has changed. It is the same on every
 * platform, and is no defence against forgery. Buffers and typed arrays count by their bytes, and the rest by JSON.
 * @example const sourceHash = hashData(positions, indices, { cellSize });
 */
export function hashData(...parts: unknown[]): string {
  const lanes = Int32Array.of(0x243f6a88, 0x13198a2e);
  for (const part of parts) {
    const bytes = bytesOf(part);
    mixBytes(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength), lanes);
  }
  // A last round of zeros spreads the final word through both lanes.
  mixBytes(new DataView(new ArrayBuffer(8)), lanes);
  return Array.from(lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

function bytesOf(part: unknown): ArrayBufferView {
  if (ArrayBuffer.isView(part)) return part;
  // By tag, which also knows a shared buffer and one from another realm. As JSON, every buffer would be `{}`.
  if (Object.prototype.toString.call(part).endsWith('ArrayBuffer]')) return new Uint8Array(part as ArrayBuffer);
  return new TextEncoder().encode(JSON.stringify(part));
}

function mixBytes(view: DataView, lanes: Int32Array): void {
  const length = view.byteLength;
  let low = lanes[0];
  let high = lanes[1] ^ length;
  // One step past the last whole word takes the odd bytes, so that even an empty part leaves a mark.
  for (let at = 0; at <= length; at += 4) {
    let word = 0;
    if (at + 4 <= length) word = view.getInt32(at, true);
    else for (let i = at; i < length; i++) word = (word << 8) | view.getUint8(i);
    low = Math.imul(low ^ word, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
    low = (low + high) | 0;
  }
  lanes[0] = low;
  lanes[1] = high;
}
