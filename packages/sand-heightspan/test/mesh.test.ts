import { findEdges, polygonArea, weldMesh } from '@engine/math';
import { createSand, meshSand, type SandMesh } from '@engine/sand-heightspan';
import { expect, test } from 'vitest';
import { at, box, cylinder } from './shapes';

/** The ends of the edges that only one triangle has. */
function openCorners(mesh: SandMesh) {
  const welded = weldMesh(mesh);
  const { count, firstSide, vertices } = findEdges(welded);
  const open = Array.from({ length: count }, (_, edge) => edge).filter(
    (edge) => firstSide[edge + 1] - firstSide[edge] === 1,
  );
  return open.flatMap((edge) =>
    [0, 1].map((end) => [...welded.positions.subarray(3 * vertices[2 * edge + end]).subarray(0, 3)]),
  );
}

/** By the divergence theorem, for a surface that is open only at y = 0. */
function enclosed({ positions: p, indices }: SandMesh) {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const area = ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2;
    volume += (area * (p[a + 1] + p[b + 1] + p[c + 1])) / 3;
  }
  return volume;
}

test.each([false, true])(
  'the ground is watertight down to the bed, and holds the volume (subdivided: %s)',
  (subdivided) => {
    const sand = createSand({ columns: 64, rows: 48 });
    sand.pour(at(0.3, 0.2, 0.3), 0.003);
    sand.crater(at(0.6, 0.1, 0.05), 0.08);
    sand.settle();
    const mesh = meshSand(sand, { subdivided });
    expect(openCorners(mesh).filter(([, y]) => y !== 0)).toEqual([]);
    expect(enclosed(mesh) / sand.volume).toBeCloseTo(1, 3);
  },
);

test.each([1, 16, 17, 18, 33])('a field %i cells a side has one wall round it', (columns) => {
  const { positions: p, indices } = meshSand(createSand({ columns }));
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    area += polygonArea({
      positions: [...indices.subarray(i, i + 3)].flatMap((v) => [...p.subarray(3 * v, 3 * v + 3)]),
    });
  }
  const side = 0.01 * columns;
  expect(area).toBeCloseTo(side * side + 4 * side * 0.1, 6);
});

test('a heap on a round table is one sheet, open only where it is tucked into the table', () => {
  const sand = createSand({ columns: 64, depth: 0.02 });
  sand.addRock(cylinder(0.15, 0.04), { position: at(0.31, 0.28, 0.33) });
  sand.pour(at(0.25, 0.4, 0.3), 0.002);
  sand.settle();
  const mesh = meshSand(sand);
  const rim = openCorners(mesh).filter(([, y]) => y > 0.2);
  expect(rim.length).toBeGreaterThan(100);
  expect(rim.filter(([, y]) => y > 0.3)).toEqual([]);
  expect(Math.max(...mesh.positions.filter((_, i) => i % 3 === 1))).toBeCloseTo(Math.max(...sand.exportHeights()), 6);
});

test('the meshes of two regions are together that of the whole', () => {
  const sand = createSand({ columns: 32, rows: 16 });
  sand.addRock(box(0.2, 0.02, 0.1), { position: at(0.16, 0.2, 0.08) });
  sand.pour(at(0.16, 0.3, 0.08), 0.0005);
  sand.settle();
  const corners = (mesh: SandMesh) =>
    Array.from(
      mesh.indices,
      (i) => `${mesh.positions.subarray(3 * i, 3 * i + 3)} ${mesh.normals.subarray(3 * i, 3 * i + 3)}`,
    );
  const halves = [0, 16].flatMap((column) =>
    corners(meshSand(sand, { region: { column, row: 0, columns: 16, rows: 16 } })),
  );
  expect(halves.sort()).toEqual(corners(meshSand(sand)).sort());
});
