// The mutation test at length. `pnpm soak 50000` tries that many seeds for each sample.
import { isDeepStrictEqual } from 'node:util';
import { parseAse } from '@engine/ase-loader';
import { writeGlb } from '@engine/ase-loader/gltf';
import { gltfErrors } from '../test/support/gltf';
import { mutate, readDamaged, SAMPLES } from '../test/support/mutate';

const seeds = Number(process.argv[2] ?? 20_000);
for (const [name, [bytes, read]] of Object.entries(SAMPLES)) {
  let loaded = 0;
  for (let seed = 0; seed < seeds; seed++) {
    try {
      const damaged = mutate(bytes, seed);
      const scene = readDamaged(damaged, read);
      if (!scene || loaded++ % 8 > 0) continue;
      const errors = await gltfErrors(await writeGlb(scene));
      if (errors.length > 0) throw new Error(JSON.stringify(errors[0]));
      if (read !== parseAse) continue;
      // In lower case, rows bypass the fast path.
      const plain = damaged
        .toString('latin1')
        .replace(/^[ \t]*\*(MESH|CONTROL)_\w+/gm, (keyword) => keyword.toLowerCase());
      const { nodes, clips } = parseAse(Buffer.from(plain, 'latin1'));
      if (!isDeepStrictEqual([nodes, clips], [scene.nodes, scene.clips])) throw new Error('The two paths disagree.');
    } catch (error) {
      console.error(`${name}, seed ${seed}: ${error}`);
      process.exitCode = 1;
    }
  }
  console.log(`${name}: ${loaded} of ${seeds} damaged files loaded, and the rest were refused.`);
}
