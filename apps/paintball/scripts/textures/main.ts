import { mkdirSync, writeFileSync } from 'node:fs';
import { createRandom } from '@engine/math';
import jpeg from 'jpeg-js';
import { concrete, paving, stone, wood } from './built';
import { grass, gravel, hedge } from './garden';
import { SIZE } from './relief';

const folder = new URL('../../public/generated/textures/', import.meta.url);

function save(name: string, data: Uint8Array, quality: number): void {
  writeFileSync(new URL(`${name}.jpg`, folder), jpeg.encode({ data, width: SIZE, height: SIZE }, quality).data);
}

mkdirSync(folder, { recursive: true });
for (const [name, draw] of Object.entries({ hedge, grass, gravel, paving, stone, wood, concrete })) {
  const relief = draw(createRandom(name));
  save(name, relief.colorBytes(), 72);
  save(`${name}-tilt`, relief.tiltBytes(), 55);
}
