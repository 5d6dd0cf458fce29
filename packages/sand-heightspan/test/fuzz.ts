// Random pours, digs and body moves among rock, checked against a ledger and against the solids' own geometry.
import { createRandom, createVec3, invertQuat, normalizeQuat, rotateVec3, subtractVec3 } from '@engine/math';
import type { QuatLike, Vec3Like } from '@engine/math';
import { createSand, type Sand, type SandOptions } from '@engine/sand-heightspan';
import { countGrains, forEachCell, grainOf } from './oracles';
import { at, ball, box, bucket, openBox, turn } from './shapes';

interface Solid {
  pose: { position: Vec3Like; rotation: QuatLike };
  /** How far inside a local point is. */
  depthAt(point: Vec3Like): number;
}

const inBox = (width: number, height: number, length: number) => (p: Vec3Like) =>
  Math.min(width / 2 - Math.abs(p.x), height / 2 - Math.abs(p.y), length / 2 - Math.abs(p.z));
/** A loaded body's spans may be half a cell off on each level axis. */
const TOLERANCE = 0.0072;

/** Counts the points of sand that lie deeper inside a solid than the tolerance. */
function countIntrusions(sand: Sand, solids: Solid[]) {
  const local = createVec3();
  const inverses = solids.map(({ pose }) => invertQuat(pose.rotation, { x: 0, y: 0, z: 0, w: 1 }));
  let intrusions = 0;
  const test = (point: Vec3Like, tolerance: number) =>
    solids.forEach(({ pose, depthAt }, i) => {
      if (depthAt(rotateVec3(inverses[i], subtractVec3(point, pose.position, local), local)) > tolerance) intrusions++;
    });
  forEachCell(sand, (x, z) => {
    for (const { bottom, top, material } of sand.spansAt(x, z)) {
      for (let y = top; material === 'sand' && y > bottom; y -= sand.cellSize) test(at(x, y, z), TOLERANCE);
    }
  });
  const falling = sand.exportFalling();
  for (let i = 0; i < falling.length; i += 4) test(at(falling[i], falling[i + 1], falling[i + 2]), 2 * TOLERANCE);
  return intrusions;
}

export function fuzz(seed: number, operations: number, options: SandOptions, auditEvery = 25) {
  const random = createRandom(seed);
  const between = (min: number, max: number) => min + (max - min) * random();
  const somewhere = () => at(between(-0.03, 0.43), between(0, 0.2), between(-0.03, 0.39));
  const sand = createSand({ columns: 41, rows: 37, ...(options.layers ? {} : { depth: 0.05 }), ...options });
  const solids: Solid[] = [];
  for (const [size, position, rotation] of [
    [[0.2, 0.03, 0.1], at(0.2, 0.09, 0.1), turn(0, 0, 1, 0.08)],
    [[0.06, 0.14, 0.06], at(0.12, 0.03, 0.28), turn(0, 1, 0, 0.3)],
  ] as const) {
    sand.addRock(box(size[0], size[1], size[2]), { position, rotation });
    solids.push({ pose: { position, rotation }, depthAt: inBox(size[0], size[1], size[2]) });
  }
  const bodies = [box(0.09, 0.05, 0.06), ball(0.04, 6), bucket(0.05, 0.07, 0.004), openBox(0.07, 0.04, 0.07)].map(
    (mesh) => sand.addBody(mesh, { position: somewhere() }),
  );
  solids.push({ pose: bodies[0], depthAt: inBox(0.09, 0.05, 0.06) });
  solids.push({ pose: bodies[1], depthAt: (p) => 0.037 - Math.hypot(p.x, p.y, p.z) });

  const sole = ball(0.04, 4);
  const grain = grainOf(sand);
  const looseGrains = () => sand.layers.map(({ mass, material }) => Math.round(mass / material.density / grain));
  const ledger = options.ground
    ? looseGrains()
    : sand.layers.map(({ depth }) => 41 * 37 * Math.round(100 * depth * 65536));
  const sum = (values: number[]) => values.reduce((total, value) => total + value);
  const pour = () => {
    const layer = Math.floor(random() * ledger.length);
    ledger[layer] += Math.round(sand.pour(somewhere(), between(0, 6e-5), { layer }) / grain);
  };
  // Only the sum of what a dig took is known, and that it gave no layer any.
  const dig = () => {
    const taken = Math.round(sand.dig(somewhere(), between(0, 0.05)) / grain);
    const losses = looseGrains().map((grains, layer) => ledger[layer] - grains);
    result.drift = Math.max(result.drift, Math.abs(sum(losses) - taken), -Math.min(...losses));
    losses.forEach((loss, layer) => (ledger[layer] -= loss));
  };
  const result = { sand, drift: 0, intrusions: 0, audits: 0 };
  for (let i = 1; i <= operations; i++) {
    const choice = random();
    const body = bodies[Math.floor(random() * bodies.length)];
    const { position: p, rotation: q } = body;
    const nudge = (size: number) => between(-size, size);
    if (choice < 0.2) pour();
    else if (choice < 0.35) dig();
    else if (choice < 0.37) sand.smooth(somewhere(), between(0, 0.05), random());
    else if (choice < 0.4) sand.crater(somewhere(), between(0, 0.06));
    else if (choice < 0.43) body.teleport(somewhere());
    else if (choice < 0.45) body.moveTo(somewhere());
    else if (choice < 0.49) sand.press(sole, { position: somewhere() });
    else if (choice < 0.7) body.moveTo(at(p.x + nudge(0.02), p.y + nudge(0.02), p.z + nudge(0.02)));
    else {
      const turned = { x: q.x + nudge(0.1), y: q.y + nudge(0.1), z: q.z + nudge(0.1), w: q.w + nudge(0.1) };
      body.moveTo(at(p.x + nudge(0.01), p.y + nudge(0.01), p.z + nudge(0.01)), normalizeQuat(turned, turned));
    }
    sand.step(between(0, 1 / 120));
    result.drift = Math.max(result.drift, ...looseGrains().map((grains, layer) => Math.abs(grains - ledger[layer])));
    if (i % auditEvery !== 0) continue;
    // Spans show the room that sand takes, which is all of it only where nothing compacts.
    const expected = sand.layers.some(({ material }) => material.compaction > 0)
      ? Math.round(sand.volume / grain)
      : sum(ledger);
    result.drift = Math.max(result.drift, Math.abs(countGrains(sand) - expected));
    result.intrusions += countIntrusions(sand, solids);
    result.audits++;
  }
  return result;
}

/** Four materials that behave as unlike as can be. */
export const FOUR_LAYERS = {
  layers: [
    { material: 'mud', depth: 0.02 },
    { material: 'drySand', depth: 0.01 },
    { material: 'wetSand', depth: 0.015 },
    { material: 'snow', depth: 0.03 },
  ],
} satisfies SandOptions;
