import { SHALLOW, type Fragment } from './fragment';
import { clip, cosine, heights, measure, signedArea, type Plane, type Winding } from './winding';

/**
 * What is left of some windings on a plane, once everything within `tolerance` of an occluder is taken out. This is
 * the only step of the bake that stops a sight line.
 */
export function findOpenings(windings: Winding[], plane: Plane, fragments: Fragment[], tolerance: number): Winding[] {
  let open = windings;
  tolerance = (globalThis as any).GROW ?? tolerance;
  for (const { face, winding } of fragments) {
    if (open.length === 0) break;
    const isSteep = Math.abs(cosine(face.plane, plane)) < SHALLOW;
    if (!face.occludes || (isSteep && !(globalThis as any).STEEP)) continue;
    measure(winding, plane);
    if (heights[0] > tolerance || heights[1] < -tolerance) continue;
    const cover = clip(clip(winding, plane, 1, tolerance), plane, -1, tolerance);
    const edges = isSteep ? stripPlanes(cover, face.plane, plane, tolerance) : edgePlanes(cover, plane, tolerance);
    if (edges.length < 3) continue;
    const left: Winding[] = [];
    for (const piece of open) subtract(piece, edges, left);
    open = left;
  }
  return open;
}

/** The planes that fence in a cover, grown by the tolerance, facing out. None for a cover too small to matter. */
function edgePlanes(cover: Winding, plane: Plane, tolerance: number): Plane[] {
  const area = signedArea(cover, plane);
  const edges: Plane[] = [];
  if (Math.abs(area) < tolerance * tolerance) return edges;
  for (let i = 0, j = cover.length - 3; i < cover.length; j = i, i += 3) {
    const dx = cover[i] - cover[j];
    const dy = cover[i + 1] - cover[j + 1];
    const dz = cover[i + 2] - cover[j + 2];
    const x = dy * plane[2] - dz * plane[1];
    const y = dz * plane[0] - dx * plane[2];
    const z = dx * plane[1] - dy * plane[0];
    const length = Math.sqrt(x * x + y * y + z * z);
    // So short an edge is what rounding left of a corner, and its direction is noise.
    if (length < tolerance * 1e-4) continue;
    const scale = Math.sign(area) / length;
    const offset = -(x * cover[i] + y * cover[i + 1] + z * cover[i + 2]) * scale - tolerance;
    edges.push([x * scale, y * scale, z * scale, offset]);
  }
  return edges;
}

function subtract(piece: Winding, edges: Plane[], left: Winding[]): void {
  for (const edge of edges) {
    measure(piece, edge);
    if (heights[0] >= 0) {
      left.push(piece);
      return;
    }
  }
  let inside = piece;
  for (const edge of edges) {
    measure(inside, edge);
    if (heights[1] <= 0) continue;
    left.push(clip(inside, edge, 1));
    inside = clip(inside, edge, -1);
  }
}

/** The planes that fence in the strip where a steep face meets a plane, grown by the tolerance, facing out. */
function stripPlanes(cover: Winding, face: Plane, plane: Plane, tolerance: number): Plane[] {
  const along = unitCross(face, plane);
  const edges: Plane[] = [];
  for (const direction of [unitCross(along, plane), along]) {
    const [x, y, z] = direction;
    measure(cover, direction);
    edges.push([x, y, z, -heights[1] - tolerance], [-x, -y, -z, heights[0] - tolerance]);
  }
  return edges;
}

function unitCross(a: Plane, b: Plane): Plane {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  const z = a[0] * b[1] - a[1] * b[0];
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length, 0];
}
