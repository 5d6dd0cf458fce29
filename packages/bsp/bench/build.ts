import { buildBsp, measureBsp, raycastAny } from '@engine/bsp';
import { mergeMeshes } from '@engine/math';
import { compare, type Table } from '@engine/test-kit/bench';
import { buildBvh } from './peers/three-mesh-bvh';
import type { Level } from './workload';

/** Ten copies side by side. */
function tenfold({ mesh, bsp: { bounds } }: Level) {
  const pitch = [(bounds.max.x - bounds.min.x) * 1.01, 0, (bounds.max.z - bounds.min.z) * 1.01];
  const copies = Array.from({ length: 10 }, (_, copy) => {
    const cell = [copy % 5, 0, Math.floor(copy / 5)];
    return { ...mesh, positions: mesh.positions.map((value, i) => value + cell[i % 3] * pitch[i % 3]) };
  });
  return mergeMeshes(copies);
}

export async function benchBuild(levels: Level[]): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const level of levels) {
    const { name, mesh, bsp, feet, directions } = level;
    feet.forEach((place, i) => raycastAny(bsp, place, directions[i], 1));
    const larger = tenfold(level);
    // Ten small builds beside one large one, so that both take long enough to be disturbed alike.
    const { tenTimes, three, ten } = await compare(
      {
        tenTimes: () => Array.from({ length: 10 }, () => buildBsp(mesh)),
        three: () => buildBvh(mesh),
        ten: () => buildBsp(larger),
      },
      bsp.triangleCount > 100_000 ? { rounds: 3, warmups: 0 } : { rounds: 5, warmups: 2 },
    );
    const ours = tenTimes / 10;
    rows.push([name, ours, three, ours / three, ten / ours, measureBsp(bsp).bytes / bsp.triangleCount]);
  }
  const times = ['@engine/bsp, ms', 'three-mesh-bvh, ms'];
  return {
    title: 'Build and memory',
    method:
      "The median of interleaved builds, beside three-mesh-bvh's SAH build with its default leaves; ours is the mean of ten in a row. Ten times the " +
      'triangles is ten copies of the level side by side. Bytes are all that the BSP holds once rays have begun: its ' +
      "copy of the triangles, the tree, and the ray kernel's own copy of both, with its folded tree.",
    columns: ['level', ...times, 'ours ÷ theirs', 'time for 10× the triangles, ×', 'bytes a triangle'],
    rows,
    chart: { columns: times, better: 'lower' },
    peers: ['three-mesh-bvh'],
  };
}
