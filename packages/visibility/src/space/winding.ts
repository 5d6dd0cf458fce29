/**
 * A convex polygon as x, y, z after x, y, z. The bake makes millions of these and they carry no attributes, so they are
 * plain arrays, never changed once made.
 */
export type Winding = number[];

/** nx, ny, nz and offset, as in math: the front is where n · p is greater than the offset. */
export type Plane = readonly [number, number, number, number];

/** The lowest x, y and z, then the highest. */
export type Extent = number[];

/** An extent that holds nothing and grows to fit the first thing added. */
export function emptyExtent(): Extent {
  return [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
}

/** Grows an extent to hold some points. Another extent counts as two points, unless it is empty. */
export function growExtent(extent: Extent, points: ArrayLike<number>): void {
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const value = points[i + axis];
      if (value < extent[axis]) extent[axis] = value;
      if (value > extent[axis + 3]) extent[axis + 3] = value;
    }
  }
}

/** Whether a winding lies more than `gap` from an extent along some axis. */
export function liesApart(winding: Winding, extent: Extent, gap: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    let isBelow = true;
    let isAbove = true;
    for (let i = axis; i < winding.length; i += 3) {
      if (winding[i] >= extent[axis] - gap) isBelow = false;
      if (winding[i] <= extent[axis + 3] + gap) isAbove = false;
    }
    if (isBelow || isAbove) return true;
  }
  return false;
}

/** The length of an extent's longest side. */
export function longestSide(extent: Extent): number {
  return Math.max(extent[3] - extent[0], extent[4] - extent[1], extent[5] - extent[2]);
}

/** The plane across an axis, facing along it. */
export function axialPlane(axis: number, at: number): Plane {
  return [axis === 0 ? 1 : 0, axis === 1 ? 1 : 0, axis === 2 ? 1 : 0, at];
}

/** The cosine of the angle between two planes' normals. */
export function cosine(a: Plane, b: Plane): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Where `measure` leaves the lowest and highest height of a winding over a plane. */
export const heights = new Float64Array(2);

/** Fills `heights`. */
export function measure(winding: Winding, plane: Plane): void {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < winding.length; i += 3) {
    const height = plane[0] * winding[i] + plane[1] * winding[i + 1] + plane[2] * winding[i + 2] - plane[3];
    if (height < low) low = height;
    if (height > high) high = height;
  }
  heights[0] = low;
  heights[1] = high;
}

/** The part of a winding on one side (1 or -1) of a plane, or no more than `slack` past it. It may be empty. */
export function clip(winding: Winding, plane: Plane, side: number, slack = 0): Winding {
  measure(winding, plane);
  if ((side > 0 ? heights[0] : -heights[1]) + slack >= 0) return winding;
  const kept: Winding = [];
  if ((side > 0 ? heights[1] : -heights[0]) + slack <= 0) return kept;

  const last = winding.length - 3;
  let x0 = winding[last];
  let y0 = winding[last + 1];
  let z0 = winding[last + 2];
  let h0 = side * (plane[0] * x0 + plane[1] * y0 + plane[2] * z0 - plane[3]) + slack;
  for (let i = 0; i <= last; i += 3) {
    const x1 = winding[i];
    const y1 = winding[i + 1];
    const z1 = winding[i + 2];
    const h1 = side * (plane[0] * x1 + plane[1] * y1 + plane[2] * z1 - plane[3]) + slack;
    if (h0 * h1 < 0) {
      const t = h0 / (h0 - h1);
      kept.push(x0 + t * (x1 - x0), y0 + t * (y1 - y0), z0 + t * (z1 - z0));
    }
    if (h1 >= 0) kept.push(x1, y1, z1);
    x0 = x1;
    y0 = y1;
    z0 = z1;
    h0 = h1;
  }
  return kept;
}

/** The area of a winding's shadow on a plane: positive when it runs anticlockwise, seen from the plane's front. */
export function signedArea(winding: Winding, plane: Plane): number {
  let twice = 0;
  for (let i = 3; i + 3 < winding.length; i += 3) {
    const ax = winding[i] - winding[0];
    const ay = winding[i + 1] - winding[1];
    const az = winding[i + 2] - winding[2];
    const bx = winding[i + 3] - winding[0];
    const by = winding[i + 4] - winding[1];
    const bz = winding[i + 5] - winding[2];
    twice += plane[0] * (ay * bz - az * by) + plane[1] * (az * bx - ax * bz) + plane[2] * (ax * by - ay * bx);
  }
  return twice / 2;
}

/** Where a plane cuts a box. */
export function crossSection(plane: Plane, box: Extent): Winding {
  const [nx, ny, nz] = [Math.abs(plane[0]), Math.abs(plane[1]), Math.abs(plane[2])];
  const w = nx >= ny && nx >= nz ? 0 : ny >= nz ? 1 : 2;
  const u = (w + 1) % 3;
  const v = (w + 2) % 3;
  const quad: Winding = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let corner = 0; corner < 4; corner++) {
    const atU = box[corner === 1 || corner === 2 ? u + 3 : u];
    const atV = box[corner >= 2 ? v + 3 : v];
    quad[3 * corner + u] = atU;
    quad[3 * corner + v] = atV;
    quad[3 * corner + w] = (plane[3] - plane[u] * atU - plane[v] * atV) / plane[w];
  }
  return clip(clip(quad, axialPlane(w, box[w]), 1), axialPlane(w, box[w + 3]), -1);
}
