import { mkdirSync, writeFileSync } from 'node:fs';
import { makeDoll } from './doll';

const folder = new URL('../../public/generated/doll/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(makeDoll())) writeFileSync(new URL(name, folder), content);
