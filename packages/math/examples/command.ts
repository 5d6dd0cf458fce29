import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeText } from '@engine/math/file';
import { prepareOutput, readLevelFromDisk } from '@engine/math/node';

const folder = mkdtempSync(join(tmpdir(), 'example-'));
const [levelPath, listPath] = [join(folder, 'floor.obj'), join(folder, 'floor.txt')];
writeFileSync(levelPath, 'o floor\nv 0 0 0\nv 0 0 1\nv 1 0 1\nf 1 2 3');

// #region command
const output = await prepareOutput(listPath, {
  inputs: [levelPath],
  force: process.argv.includes('--force'),
  isOwn: (start) => decodeText(start).startsWith('Meshes:'),
});
const { meshes } = await readLevelFromDisk(levelPath, { textures: false });
await output.write(`Meshes: ${meshes.map(({ name }) => name).join(', ')}\n`);
// #endregion command

console.log(`Listed ${meshes.length} mesh.`);
rmSync(folder, { recursive: true });
