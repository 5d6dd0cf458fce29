// The distance from an upright segment to a piece of a short list. It does for one common case what segment-gap.ts does
// for any, in about a third of the arithmetic, and on the list's own array.
import { MET } from '../shape/gap';
import { Piece } from './short-list';

/** A measurement's doubles. They are in an array because V8 boxes a double that crosses a call. */
export const enum Measure {
  SIZE = 12,
  /** Given: the segment's centre, and half its length. */
  AT = 0,
  AT_HALF = 3,
  /** Found: the distance to the piece's surface, the unit vector from there to the segment, and the nearest point. */
  DISTANCE = 4,
  AWAY = 5,
  POINT = 8,
}

/** Whether a point in a triangle's plane, or over it, lies within its edges. */
export function covers(pieces: Float64Array, at: number, gap: Float64Array): boolean {
  const nx = pieces[at + Piece.NORMAL],
    ny = pieces[at + Piece.NORMAL + 1],
    nz = pieces[at + Piece.NORMAL + 2];
  const x = gap[Measure.POINT],
    y = gap[Measure.POINT + 1],
    z = gap[Measure.POINT + 2];
  let isInside = 1;
  for (let from = at + Piece.C, to = at + Piece.A; to <= at + Piece.C; from = to, to += 3) {
    const ex = pieces[to] - pieces[from],
      ey = pieces[to + 1] - pieces[from + 1],
      ez = pieces[to + 2] - pieces[from + 2];
    const rx = x - pieces[from],
      ry = y - pieces[from + 1],
      rz = z - pieces[from + 2];
    isInside &= +(nx * (ey * rz - ez * ry) + ny * (ez * rx - ex * rz) + nz * (ex * ry - ey * rx) > 0);
  }
  return isInside === 1;
}

export function measureTriangle(pieces: Float64Array, at: number, gap: Float64Array): void {
  const x = gap[Measure.AT],
    y = gap[Measure.AT + 1],
    z = gap[Measure.AT + 2],
    half = gap[Measure.AT_HALF];
  const nx = pieces[at + Piece.NORMAL],
    ny = pieces[at + Piece.NORMAL + 1],
    nz = pieces[at + Piece.NORMAL + 2];
  const height = nx * x + ny * y + nz * z - pieces[at + Piece.OFFSET];
  const side = height < 0 ? -1 : 1;
  // The point of the segment that is nearest to the plane: where it crosses, or else an end.
  const crosses = Math.abs(height) < Math.abs(ny) * half;
  const rise = crosses ? -height / ny : side * ny < 0 ? half : -half;
  const above = crosses ? 0 : height + ny * rise;
  gap[Measure.POINT] = x - nx * above;
  gap[Measure.POINT + 1] = y + rise - ny * above;
  gap[Measure.POINT + 2] = z - nz * above;
  gap[Measure.AWAY] = nx * side;
  gap[Measure.AWAY + 1] = ny * side;
  gap[Measure.AWAY + 2] = nz * side;
  if (covers(pieces, at, gap)) {
    gap[Measure.DISTANCE] = Math.abs(above);
    return;
  }
  let least = Infinity,
    awayX = 0,
    awayY = 0,
    awayZ = 0,
    pointY = 0;
  for (let from = at + Piece.C, to = at + Piece.A; to <= at + Piece.C; from = to, to += 3) {
    const ex = pieces[to] - pieces[from],
      ey = pieces[to + 1] - pieces[from + 1],
      ez = pieces[to + 2] - pieces[from + 2];
    const rx = x - pieces[from],
      ry = y - pieces[from + 1],
      rz = z - pieces[from + 2];
    const flat = ex * ex + ez * ez,
      flatAlong = rx * ex + rz * ez;
    // Where the two lines come nearest, held to the segment; then the edge's nearest point to that; then back again.
    let up = flat > 0 ? (flatAlong / flat) * ey - ry : -ry;
    up = up < -half ? -half : up > half ? half : up;
    let along = (flatAlong + (ry + up) * ey) / (flat + ey * ey);
    along = along > 0 ? (along > 1 ? 1 : along) : 0;
    const below = ry - along * ey;
    const dx = rx - ex * along,
      dy = below > half ? below - half : below < -half ? below + half : 0,
      dz = rz - ez * along;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= least) continue;
    least = squared;
    awayX = dx;
    awayY = dy;
    awayZ = dz;
    pointY = y - below;
  }
  const distance = (gap[Measure.DISTANCE] = Math.sqrt(least));
  gap[Measure.POINT] = x - awayX;
  gap[Measure.POINT + 1] = pointY;
  gap[Measure.POINT + 2] = z - awayZ;
  if (distance <= MET) return;
  const scale = 1 / distance;
  pieces[at + Piece.PARTING] = gap[Measure.AWAY] = awayX * scale;
  pieces[at + Piece.PARTING + 1] = gap[Measure.AWAY + 1] = awayY * scale;
  pieces[at + Piece.PARTING + 2] = gap[Measure.AWAY + 2] = awayZ * scale;
  pieces[at + Piece.PARTING_OFFSET] = (awayX * (x - awayX) + awayY * pointY + awayZ * (z - awayZ)) * scale;
}

/** Where the two cores meet, the direction is zero, so that the mover may leave whichever way it likes. */
export function measureUpright(pieces: Float64Array, at: number, gap: Float64Array): void {
  const x = pieces[at + Piece.MIDDLE],
    y = pieces[at + Piece.MIDDLE + 1],
    z = pieces[at + Piece.MIDDLE + 2];
  const radius = pieces[at + Piece.RADIUS],
    half = pieces[at + Piece.HALF];
  const both = half + gap[Measure.AT_HALF];
  const rise = gap[Measure.AT + 1] - y;
  const dx = gap[Measure.AT] - x,
    dy = rise > both ? rise - both : rise < -both ? rise + both : 0,
    dz = gap[Measure.AT + 2] - z;
  const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const scale = distance > MET ? 1 / distance : 0;
  gap[Measure.DISTANCE] = distance - radius;
  gap[Measure.AWAY] = dx * scale;
  gap[Measure.AWAY + 1] = dy * scale;
  gap[Measure.AWAY + 2] = dz * scale;
  gap[Measure.POINT] = x + dx * scale * radius;
  gap[Measure.POINT + 1] = y + (rise > half ? half : rise < -half ? -half : rise) + dy * scale * radius;
  gap[Measure.POINT + 2] = z + dz * scale * radius;
}
