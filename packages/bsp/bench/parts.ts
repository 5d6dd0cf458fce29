import { readFileSync } from 'node:fs';
import { buildBsp, createWorld, createWorldHit, flattenWorld, raycast } from '@engine/bsp';
import { createRandom, mergeMeshes, transformMesh, type IndexedMesh } from '@engine/math';
import { readLevel } from '@engine/math/levels';
import { compare, type Table } from '@engine/test-kit/bench';
import { corpusPath } from '@engine/test-kit/corpus';
import { Matrix4, Vector3 } from 'three';
import { createOurWalkers, MOVES, pacesFor, takeTurns, WALKERS } from './characters';
import { createJoltWalkers } from './peers/jolt';
import { createRapierLevel, RAPIER, RAPIER_PACKAGE } from './peers/rapier';
import { checkAlike, createLevel } from './workload';

const CELLS = 24;
const RAYS = 10_000;
const PROPS = ['wall', 'wall', 'wall_doorway', 'pillar', 'barrel_large', 'crates_stacked', 'table_long', 'stairs'];

/** A dungeon on the kit's 4 m grid: a floor tile in each cell, and most also have a wall or a prop. */
async function layOut() {
  const meshes: Record<string, IndexedMesh> = {};
  for (const name of new Set(['floor_tile_large', ...PROPS])) {
    meshes[name] = mergeMeshes((await readLevel(readFileSync(corpusPath('kit', `${name}.glb`)), { name })).meshes);
  }
  const random = createRandom('kit');
  const pick = <T>(list: T[]) => list[Math.floor(random() * list.length)];
  return Array.from({ length: CELLS * CELLS }, (_, cell) =>
    ['floor_tile_large', ...(random() < 0.8 ? [pick(PROPS)] : [])].map((name) => {
      const turn = new Matrix4()
        .makeRotationY((pick([0, 1, 2, 3]) * Math.PI) / 2)
        .scale(new Vector3(pick([1, -1]), 1, 1));
      return {
        mesh: meshes[name],
        matrix: turn.setPosition(4 * (cell % CELLS), 0, 4 * Math.floor(cell / CELLS)).elements,
      };
    }),
  ).flat();
}

export async function benchParts(): Promise<Table> {
  const tiles = await layOut();
  const bsps = new Map([...new Set(tiles.map(({ mesh }) => mesh))].map((mesh) => [mesh, buildBsp(mesh)]));
  const world = createWorld();
  for (const { mesh, matrix } of tiles) world.addPart({ bsp: bsps.get(mesh), matrix });
  const merged = mergeMeshes(tiles.map(({ mesh, matrix }) => transformMesh(matrix, mesh)));
  const level = createLevel(
    'kit',
    { ...merged, positions: Float32Array.from(merged.positions) },
    RAYS,
    flattenWorld(world),
  );
  const { bsp, feet, directions } = level;

  const eyes = feet.map((place) => place.clone().setY(place.y + 1.6));
  const rapier = createRapierLevel(level.mesh);
  const [hit, ray] = [createWorldHit(), new RAPIER.Ray(eyes[0], directions[0])];
  const casts = [
    (i) => raycast(world, eyes[i], directions[i], 1000, hit),
    (i) => raycast(bsp, eyes[i], directions[i], 1000, hit),
    (i) => rapier.collider.castRay(Object.assign(ray, { origin: eyes[i], dir: directions[i] }), 1000, true) >= 0,
  ];
  const hits = casts.map(() => 0);
  const castAll = (cast, k) => () => {
    hits[k] = 0;
    for (let i = 0; i < RAYS; i++) if (cast(i)) hits[k]++;
  };
  const rayTimes = Object.values<number>(await compare({ ...casts.map(castAll) } as never, { warmups: 3 }));
  rapier.world.free();
  for (const count of hits) checkAlike('Hits', hits[0], count, 0.002);

  const starts = feet.slice(0, WALKERS);
  const paces = pacesFor(level, starts);
  const all = [
    createOurWalkers({ ...level, world }, starts, false),
    createOurWalkers(level, starts, false),
    createJoltWalkers(level, starts, false),
  ];
  const moveTimes = Object.values<number>(
    await compare({ ...all.map((walkers) => () => takeTurns(walkers, paces)) } as never, { warmups: 3 }),
  );
  for (const walkers of all) walkers.dispose?.();

  const row = (name: string, times: number[], count: number) => [
    name,
    ...times.map((time) => (time * 1000) / count),
    times[2] / times[0],
  ];
  return {
    title: 'A level of parts',
    method:
      `${tiles.length.toLocaleString('en')} turned and mirrored pieces of a glTF dungeon kit, with ` +
      `${bsp.triangleCount.toLocaleString('en')} triangles in all, as parts that share ${bsps.size} BSPs. The rays and moves are ` +
      "as above. The peer is the fastest for each: Rapier's SIMD build for rays, and Jolt for characters. It is given one " +
      'merged mesh, so it could not add or remove a piece without a rebuild.',
    columns: ['query', 'as parts, µs', 'as one BSP, µs', 'the peer, µs', 'parts, × the peer'],
    rows: [row('a ray', rayTimes, RAYS), row('a character move', moveTimes, WALKERS * MOVES)],
    peers: [RAPIER_PACKAGE, 'jolt-physics'],
  };
}
