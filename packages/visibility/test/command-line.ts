import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { checkMesh, type MeshLike } from '@engine/math';

export function runCli(folder: string, ...args: string[]) {
  const program = fileURLToPath(new URL('../bin/engine-pvs.js', import.meta.url));
  return spawnSync(process.execPath, [program, ...args], { cwd: folder, encoding: 'utf8' });
}

/** The text of an OBJ file with an object for each mesh. */
export function toObj(meshes: MeshLike[]): string {
  const lines = (tag: string, list: number[]) =>
    list.flatMap((_, i) => (i % 3 ? [] : `${tag} ${list.slice(i, i + 3).join(' ')}`));
  const objects = meshes.map(checkMesh).map(({ positions, indices }, i) => {
    const fromLast = Array.from(indices, (index) => index - positions.length / 3);
    return [`o mesh${i}`, ...lines('v', [...positions]), ...lines('f', fromLast)];
  });
  return objects.flat().join('\n');
}
