/** An 8 kHz, 16-bit WAV file of a tone. */
export function wavBytes(seconds, hertz = 440) {
  const count = seconds * 8000;
  const view = new DataView(new ArrayBuffer(44 + 2 * count));
  const bytes = new Uint8Array(view.buffer);
  bytes.set(new TextEncoder().encode(`RIFF....WAVEfmt ${'.'.repeat(20)}data`));
  const fields = { 4: 36 + 2 * count, 16: 16, 20: 0x10001, 24: 8000, 28: 16000, 32: 0x100002, 40: 2 * count };
  for (const [offset, value] of Object.entries(fields)) view.setUint32(Number(offset), value, true);
  for (let i = 0; i < count; i++) view.setInt16(44 + 2 * i, 16384 * Math.sin((2 * Math.PI * hertz * i) / 8000), true);
  return bytes;
}
