// Synthesises the game's sound effects and music. The same script always gives the same sounds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createMp3Encoder } from 'wasm-media-encoders';
import { EFFECTS } from './effects';
import { composeMusic } from './music';
import { filter, normalize, SAMPLE_RATE, type Wave } from './synth';

/** Effects have little above 10 kHz, and half the rate halves the download. */
function encodeWav(wave: Wave): Buffer {
  const smooth = filter(filter(wave, 'low', 9000), 'low', 9000);
  const count = wave.length >> 1;
  const file = Buffer.alloc(44 + 2 * count);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16); // The length of the format block.
  file.writeUInt16LE(1, 20); // Plain samples.
  file.writeUInt16LE(1, 22); // One channel.
  file.writeUInt32LE(SAMPLE_RATE / 2, 24);
  file.writeUInt32LE(SAMPLE_RATE, 28); // Bytes a second.
  file.writeUInt16LE(2, 32); // Bytes a sample.
  file.writeUInt16LE(16, 34); // Bits a sample.
  file.write('data', 36);
  file.writeUInt32LE(2 * count, 40);
  for (let i = 0; i < count; i++) file.writeInt16LE(Math.round(smooth[2 * i] * 32767), 44 + 2 * i);
  return file;
}

async function encodeMp3(channels: [Wave, Wave]): Promise<Buffer> {
  const encoder = await createMp3Encoder();
  encoder.configure({ sampleRate: SAMPLE_RATE, channels: 2, bitrate: 96 });
  // The encoder reuses its output buffer, so each part is copied.
  return Buffer.concat([Buffer.from(encoder.encode(channels)), Buffer.from(encoder.finalize())]);
}

const folder = new URL('../../public/generated/sound/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, [make, peak]] of Object.entries(EFFECTS)) {
  writeFileSync(new URL(`${name}.wav`, folder), encodeWav(normalize(make(), peak)));
}
writeFileSync(new URL('music.mp3', folder), await encodeMp3(composeMusic()));
