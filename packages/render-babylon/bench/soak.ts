import { report } from '@engine/test-kit/bench';
import { openPage } from '@engine/test-kit/browser';
import { hasCorpus, LEVEL_NAMES, loadLevel } from '@engine/test-kit/corpus';
import type { CaseResult } from '../test/shadows/check';
import { loadModel, MODELS } from '../test/shadows/corpus';
import type { Score } from '../test/shadows/oracle';
import type { PlainMesh } from '../test/shadows/page-tools';

/** Ridges and walls that a light skims are the hardest for maps. */
const GOAL = 0.995;
const SIZE = { width: 240, height: 135 };
const VIEWS = 3;

const tab = await openPage(new URL('./page.ts', import.meta.url));
try {
  const scores: [string, Score][] = [];
  const check = async (name: string, { positions, indices }: PlainMesh, kind: string): Promise<void> => {
    const options = { ...SIZE, kind, views: VIEWS, methods: ['auto'] };
    const [score] = await tab.call<Score[]>('meshScores', { positions, indices }, options);
    scores.push([`${name} (${kind})`, score]);
  };
  if (hasCorpus()) {
    for (const name of LEVEL_NAMES) await check(name, await loadLevel(name), 'level');
    for (const name of MODELS) await check(name, loadModel(name), 'model');
  }
  const kinds = 'closed casters|open|manifold|mirrored|instances|^skinned$|morphed|stand-ins|eye inside|hills';
  scores.push(...Object.entries(await tab.call<Record<string, CaseResult>>('caseScores', SIZE, kinds)));

  await report('shadows', {
    title: 'Shadows: agreement with rays',
    method:
      `Two placed lights and a sun, one to a colour channel, at ${SIZE.width}×${SIZE.height}; corpus meshes are seen from ` +
      `${VIEWS} seeded views. three-mesh-bvh casts a ray from each visible point to each light. A sample agrees if it is ` +
      "nearer to Babylon's own picture with that light on or off, as the ray says, than to the other. Samples beside an edge in the " +
      "rays' picture, those that the light hardly changes, and smooth triangles that face away from it are left out. Run `tsx bench/soak.ts` in the package.",
    columns: ['Scene', 'Samples', 'In shadow', 'Agree (%)'],
    rows: scores.map(([name, { compared, shadowed, agreement }]) => [
      name,
      compared,
      shadowed,
      (agreement * 100).toFixed(3),
    ]),
    peers: ['three-mesh-bvh'],
    renderer: await tab.call('renderer'),
  });
  if (tab.errors.length > 0 || scores.some(([, { agreement }]) => !(agreement >= GOAL))) process.exitCode = 1;
} finally {
  await tab.close();
}
