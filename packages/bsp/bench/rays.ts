import { createHit, raycast, raycastBatch } from '@engine/bsp';
import { compare, type Table } from '@engine/test-kit/bench';
import { DoubleSide, Ray } from 'three';
import { createRapierLevel, RAPIER, RAPIER_PACKAGE } from './peers/rapier';
import { buildBvh } from './peers/three-mesh-bvh';
import { checkAlike, type Level } from './workload';

const FAR = 10_000;

export async function benchRays(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const { name, mesh, bsp, feet, directions } of levels) {
    const eyes = feet.map((place) => place.clone().setY(place.y + 1.6));
    const { world, collider } = createRapierLevel(mesh);
    const [hit, threeRay, rapierRay] = [createHit(), new Ray(), new RAPIER.Ray(eyes[0], directions[0])];
    const hits = { ours: 0, batch: 0, three: 0, rapier: 0 };
    const throughBvh = (bvh) => () => {
      hits.three = 0;
      for (let i = 0; i < eyes.length; i++) {
        threeRay.origin = eyes[i];
        threeRay.direction = directions[i];
        if (bvh.raycastFirst(threeRay, DoubleSide)) hits.three++;
      }
    };
    const [origins, ways] = [eyes, directions].map((list) => Float64Array.from(list.flatMap((each) => each.toArray())));
    const results = { distances: new Float64Array(eyes.length), triangles: new Int32Array(eyes.length) };
    const { ours, batch, rapier, ...three } = await compare({
      batch: () => (hits.batch = raycastBatch(bsp, { origins, directions: ways, maxDistance: FAR }, results)),
      ours() {
        hits.ours = 0;
        for (let i = 0; i < eyes.length; i++) if (raycast(bsp, eyes[i], directions[i], FAR, hit)) hits.ours++;
      },
      rapier() {
        hits.rapier = 0;
        for (let i = 0; i < eyes.length; i++) {
          rapierRay.origin = eyes[i];
          rapierRay.dir = directions[i];
          if (collider.castRay(rapierRay, FAR, true) >= 0) hits.rapier++;
        }
      },
      smallLeaves: throughBvh(buildBvh(mesh, 1)),
      largerLeaves: throughBvh(buildBvh(mesh, 4)),
    });
    world.free();
    checkAlike('Hits', hits.ours, hits.batch, 0);
    checkAlike('Hits', hits.ours, hits.three, 0.001);
    checkAlike('Hits', hits.ours, hits.rapier, 0.001);
    const bvh = Math.min(...Object.values(three));
    const rates = [ours, batch, bvh, rapier].map((milliseconds) => eyes.length / milliseconds / 1000);
    rows.push([name, bsp.triangleCount, ...rates, bvh / ours, rapier / ours]);
  }
  const rates = ['@engine/bsp, M rays/s', 'in a batch, M rays/s', 'three-mesh-bvh, M rays/s', 'Rapier, M rays/s'];
  return {
    title: 'Closest-hit rays',
    method:
      '20,000 rays in random directions from eye height, one call each, or one `raycastBatch` for all; the median of five interleaved rounds. Eyes ' +
      "are spread over the floors by area, with no triangle counting for over 25 m², so truck-town's are in the town. " +
      'three-mesh-bvh has its SAH tree with the faster of 1 and 4 triangles a leaf. The SIMD build of Rapier is asked through the ' +
      "collider's `castRay`, its fastest call, which gives only a distance; ours gives the point, normal and triangle too.",
    columns: ['level', 'triangles', ...rates, '× three-mesh-bvh', '× Rapier'],
    rows,
    chart: { columns: rates, better: 'higher' },
    peers: ['three-mesh-bvh', RAPIER_PACKAGE],
  };
}
