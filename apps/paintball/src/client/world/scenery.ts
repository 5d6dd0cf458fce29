import { createRandom, lerp, randomBetween, type BoxLike, type Random } from '@engine/math';
import { assemble, type Surface } from '../../sim/arena/arena';
import { Modeller, type Corner } from '../../sim/arena/modeller';

const MEADOW_RADIUS = 400;

/** What is seen over the hedges but never reached: a meadow, a ring of trees, and bunting in the teams' colours. */
export function modelScenery({ min, max }: BoxLike): Surface[] {
  const model = new Modeller();
  const random = createRandom('scenery');
  model.turned('grass', 0, 0, 8, [
    [-0.4, MEADOW_RADIUS],
    [-0.2, MEADOW_RADIUS],
  ]);
  for (let i = 0; i < 84; i++) {
    const angle = (i + random()) * 2.4;
    const [x, z] = [Math.cos(angle), Math.sin(angle)];
    const toHedge = Math.min(max.x / Math.abs(x), max.z / Math.abs(z));
    const distance = toHedge + 7 + random() * 30;
    tree(model, x * distance, z * distance, random);
  }
  for (const x of [min.x, max.x]) {
    bunting(model, [0, 7.1, max.z + 0.45], [x * 0.62, max.y, max.z + 0.45], 'team0');
    bunting(model, [0, 7.1, min.z - 0.45], [x * 0.62, max.y, min.z - 0.45], 'team1');
  }
  return assemble(model.parts()).surfaces;
}

function tree(model: Modeller, x: number, z: number, random: Random): void {
  const height = randomBetween(random, 6.5, 12);
  model.turned('wood', x, z, 5, [
    [-0.3, 0.34],
    [height * 0.5, 0.2],
  ]);
  if (random() < 0.4) {
    const cypress = [0.45, 0.9, 1, 0.85, 0.5, 0.03];
    const rings = cypress.map((girth, i) => [1 + (i / 5) * height, girth * height * 0.125] as const);
    model.turned('canopy', x, z, 7, rings);
    return;
  }
  for (let bough = 0; bough < 4; bough++) {
    const radius = height * (bough === 0 ? 0.27 : randomBetween(random, 0.16, 0.22));
    const [out, angle] = [bough === 0 ? 0 : height * 0.2, bough * 2.1 + height];
    const middle = height * (bough === 0 ? 0.68 : randomBetween(random, 0.42, 0.58));
    const rings = [-1.2, -0.6, 0, 0.55, 1, 1.4].map(
      (latitude) => [middle + Math.sin(latitude) * radius * 0.9, Math.cos(latitude) * radius] as const,
    );
    model.turned('canopy', x + out * Math.cos(angle), z + out * Math.sin(angle), 8, rings);
  }
}

function bunting(model: Modeller, from: Corner, to: Corner, material: string): void {
  const flags = 22;
  const at = (flag: number, drop = 0): Corner => {
    const t = flag / flags;
    return [lerp(from[0], to[0], t), lerp(from[1], to[1], t) - 3.2 * t * (1 - t) - drop, lerp(from[2], to[2], t)];
  };
  for (let flag = 0; flag < flags; flag++) {
    model.face('wood', [at(flag), at(flag + 1), at(flag + 1, 0.03), at(flag, 0.03)]);
    if (flag > 1) model.face(flag % 2 ? material : 'plain', [at(flag + 0.1), at(flag + 0.9), at(flag + 0.5, 0.62)]);
  }
}
