// Makes the files that the second tutorial loads.
import { mkdirSync, writeFileSync } from 'node:fs';
import { makeHero } from './hero';
import { makeLevel } from './level';
import { makeBell, makeStep } from './sounds';

const folder = new URL('../../live/assets/', import.meta.url);
const files = {
  'level.glb': await makeLevel(),
  'hero.glb': await makeHero(),
  'step.wav': makeStep(),
  'bell.wav': makeBell(),
};
mkdirSync(folder, { recursive: true });
for (const [name, bytes] of Object.entries(files)) writeFileSync(new URL(name, folder), bytes);
