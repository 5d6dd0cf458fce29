import { buildBsp, createHit, overlapShape, raycast, type Bsp, type World } from '@engine/bsp';
import { createRandom, randomDirection, type IndexedMesh } from '@engine/math';
import { presentLevels, loadLevel } from '@engine/test-kit/corpus';
import { Triangle, Vector3 } from 'three';

export const RADIUS = 0.3;
export const HEIGHT = 1.8;
export const STEP_HEIGHT = 0.36;
export const SECONDS = 1 / 60;
export const GRAVITY = { x: 0, y: -9.8, z: 0 };
/** No floor triangle counts for more than this, or truck-town's 2 km ground sheet would get every query. */
const MOST_SQUARE_METRES = 25;

export interface Level {
  name: string;
  mesh: IndexedMesh & { positions: Float32Array };
  bsp: Bsp;
  /** The same triangles as parts, for our characters to walk in. */
  world?: World;
  /** Places where a person can stand. */
  feet: Vector3[];
  /** A random unit vector for each. */
  directions: Vector3[];
}

/** Characters in one engine's world. Each starts with its feet at one of the places that it was made with. */
export interface Walkers {
  /** Puts one back at its start. */
  reset(index: number): void;
  move(index: number, pace: Vector3): void;
  /** Lets the engine take note of where they all are now. */
  endFrame?(): void;
  /** Its x and z. */
  where(index: number): number[];
  dispose?(): void;
}

/** Bouncing balls in one engine's world. */
export interface Balls {
  step(): void;
  dispose?(): void;
}

export const BALL_RADIUS = 0.25;
export const BOUNCE = 0.8;
export type Throw = { position: Vector3; velocity: Vector3 };

export async function loadLevels(count: number): Promise<Level[]> {
  const levels: Level[] = [];
  for (const name of presentLevels()) levels.push(createLevel(name, await loadLevel(name), count));
  return levels;
}

export function createLevel(name: string, mesh: Level['mesh'], count: number, bsp = buildBsp(mesh)): Level {
  const random = createRandom(name);
  const feet = scatterFeet(mesh, bsp, count, random);
  return { name, mesh, bsp, feet, directions: feet.map(() => randomDirection(random, new Vector3())) };
}

function scatterFeet({ positions, indices }: IndexedMesh, bsp: Bsp, count: number, random: () => number) {
  const floors: Triangle[] = [];
  const runningArea = [0];
  for (let i = 0; i < indices.length; i += 3) {
    const triangle = new Triangle(...[0, 1, 2].map((k) => new Vector3().fromArray(positions, indices[i + k] * 3)));
    if (triangle.getNormal(new Vector3()).y < 0.9) continue;
    runningArea.push(runningArea[floors.push(triangle) - 1] + Math.min(triangle.getArea(), MOST_SQUARE_METRES));
  }
  const places: Vector3[] = [];
  const hit = createHit();
  while (places.length < count) {
    const due = random() * runningArea[floors.length];
    let index = 0;
    for (let step = 1 << 22; step > 0; step >>= 1) if (runningArea[index + step] <= due) index += step;
    const { a, b, c } = floors[index];
    const feet = a.clone().lerp(b.clone().lerp(c, random()), Math.sqrt(random()));
    feet.y += 0.05;
    const centre = feet.clone().setY(feet.y + HEIGHT / 2);
    if (overlapShape(bsp, centre, { kind: 'capsule', radius: RADIUS + 0.01, height: HEIGHT })) continue;
    if (raycast(bsp, centre, { x: 0, y: 1, z: 0 }, Infinity, hit) && hit.backFace) continue;
    places.push(feet);
  }
  return places;
}

/** A benchmark in which the contenders did different work is no benchmark. */
export function checkAlike(what: string, ours: number, theirs: number, share: number): void {
  if (Math.abs(ours - theirs) > share * ours) throw new Error(`${what} differ: ours ${ours}, theirs ${theirs}.`);
}
