import type { BoxLike, Vec3Like } from '@engine/math';
import { randomOf } from '../stateless-random';
import { BASE, COLUMNS, PIT, PLAZA, columnX, rowZ, type Layout } from './layout';
import type { Modeller } from './modeller';

/** The day arena's sand. Feet walk at height 0, a little under its top, which is what leaves prints. */
export const SAND_PIT: BoxLike = {
  min: { x: columnX(PIT.left), y: -0.12, z: rowZ(PIT.top) },
  max: { x: columnX(PIT.right + 1), y: 0.03, z: rowZ(PIT.bottom + 1) },
};

/** Props stand a little in the ground, so that no face of theirs lies in its plane. */
const SUNK = -0.05;

/** Models the cover and ornaments, and returns where the lanterns are. */
export function modelProps(model: Modeller, layout: Layout, seed: number, night: boolean): Vec3Like[] {
  const lamps: Vec3Like[] = [];
  if (night) monument(model);
  else kerb(model);

  // Team 1's half is placed as written, and team 0's is the same turned half round.
  for (const side of [1, -1]) {
    const lamp = (x: number, z: number): number => lamps.push(lantern(model, side * x, side * z));
    const [plazaX, plazaZ] = [columnX(PLAZA.left), rowZ(PLAZA.top)];
    lowWall(model, side * 3.4, side * -4.1, 2.4, 0.5);
    lowWall(model, side * 7.9, side * 0.9, 0.5, 2.4);
    crate(model, side * -4.2, side * -4.2, 1);
    topiary(model, side * 7.7, side * -3.6);
    lamp(plazaX + 0.3, plazaZ + 0.3);

    const [baseX, baseZ] = [columnX(BASE.left), rowZ(BASE.top)];
    lowWall(model, 0, side * (baseZ + 5.6), 3, 0.5);
    lamp(baseX + 0.3, baseZ + 0.3);
    banner(model, side * (baseZ - 0.45), side > 0 ? 'team1' : 'team0');

    layout.courts.forEach((court, index) => {
      const [x, z] = [side * columnX(court.left + 1.5), side * rowZ(court.top + 1.5)];
      const [along, across] = randomOf(seed, 20, index) < 0.5 ? [side, 0] : [0, side];
      if (index === 0) {
        topiary(model, x, z);
        crate(model, x + 1.12 * along, z + 1.12 * across, 1);
      } else {
        model.box('hedge', x, z, 0.9 + 2.4 * Math.abs(along), 0.9 + 2.4 * Math.abs(across), SUNK, 1.2, 0.15);
        lamps.push(lantern(model, x, z));
      }
    });

    for (const gate of layout.gates) {
      const [column, row] = [gate % COLUMNS, Math.floor(gate / COLUMNS)];
      gateway(model, side * columnX(column + 0.5), side * rowZ(row + 0.5), row % 2 === 0);
    }
  }
  return lamps;
}

function lowWall(model: Modeller, x: number, z: number, width: number, depth: number): void {
  model.box('stone', x, z, width, depth, SUNK, 1.15, 0.06);
}

function crate(model: Modeller, x: number, z: number, size: number): void {
  model.box('wood', x, z, size, size, SUNK, size * 0.9, 0.03);
}

function topiary(model: Modeller, x: number, z: number): void {
  model.box('stone', x, z, 1.2, 1.2, SUNK, 0.75, 0.05);
  model.turned('hedge', x, z, 8, [
    [0.7, 0.4],
    [1.1, 0.6],
    [1.6, 0.5],
    [2.7, 0.04],
  ]);
}

function lantern(model: Modeller, x: number, z: number): Vec3Like {
  model.turned('wood', x, z, 4, [
    [SUNK, 0.07],
    [2.2, 0.05],
  ]);
  model.turned('lamp', x, z, 4, [
    [2.18, 0.09],
    [2.52, 0.15],
  ]);
  model.turned('wood', x, z, 4, [
    [2.51, 0.2],
    [2.7, 0.02],
  ]);
  return { x, y: 2.35, z };
}

/** It stands in the outer hedge and shows above the others, as a landmark. */
function banner(model: Modeller, z: number, material: string): void {
  model.turned('wood', 0, z, 4, [
    [2.5, 0.07],
    [7.2, 0.04],
  ]);
  model.box('wood', 0, z, 1.9, 0.1, 6.8, 6.9);
  model.box(material, 0, z, 1.6, 0.16, 4.4, 6.82);
}

function gateway(model: Modeller, x: number, z: number, spansX: boolean): void {
  const [alongX, alongZ] = spansX ? [1, 0] : [0, 1];
  for (const end of [-1.95, 1.95]) {
    model.turned('stone', x + end * alongX, z + end * alongZ, 4, [
      [SUNK, 0.52],
      [3.3, 0.52],
      [3.35, 0.6],
      [3.5, 0.6],
      [3.85, 0.05],
    ]);
  }
  model.box('wood', x, z, 0.3 + 3 * alongX, 0.3 + 3 * alongZ, 3, 3.25);
}

function kerb(model: Modeller): void {
  const { min, max } = SAND_PIT;
  for (const side of [1, -1]) {
    model.box('wood', 0, side * (max.z + 0.1), 2 * max.x + 0.4, 0.2, min.y - 0.05, 0.1, 0.02);
    model.box('wood', side * (max.x + 0.1), 0, 0.2, 2 * max.z, min.y - 0.05, 0.1, 0.02);
  }
}

function monument(model: Modeller): void {
  model.turned('stone', 0, 0, 8, [
    [SUNK, 1.9],
    [0.25, 1.9],
  ]);
  model.turned('stone', 0, 0, 4, [
    [0.2, 0.85],
    [1.3, 0.85],
    [1.7, 0.55],
    [5.4, 0.32],
    [6, 0.02],
  ]);
}
