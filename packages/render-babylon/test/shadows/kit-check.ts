import { enableShadows } from '@engine/render-babylon';
import { paintLights } from './cases';
import { createJudge } from './check';
import { createForest, createHall } from './kit-scenes';
import type { Score } from './oracle';
import { createEngine, photograph } from './page-tools';

/** Scores a small form of a benchmark's scene. */
export async function checkKit(name: 'hall' | 'forest'): Promise<Score> {
  const engine = await createEngine('webgl2', 192, 108);
  const { scene, lights, pose } = await (name === 'hall'
    ? createHall(engine, { lights: 3, characters: 2, instanced: true })
    : createForest(engine, { pines: 12 }));
  paintLights(lights);
  const { judge } = await createJudge(scene, lights);
  enableShadows(scene);
  pose(20);
  await photograph(scene);
  pose(0);
  const score = judge(await photograph(scene));
  engine.dispose();
  return score;
}
