import { SHALLOW, type Fragment } from './fragment';
import {
  clip,
  cosine,
  emptyExtent,
  growExtent,
  heights,
  liesApart,
  measure,
  signedArea,
  type Plane,
  type Winding,
} from './winding';

/** What is left of a winding on a plane, once the occluders that lie along it, grown by `epsilon`, are taken out. */
export function findOpenings(section: Winding, plane: Plane, fragments: Fragment[], epsilon: number): Winding[] {
  return section.length === 0 ? [] : carve(section, plane, fragments, epsilon, SHALLOW);
}

const middle = emptyExtent();

/** Whether some point of an opening is well away, by `tolerance`, from every occluder. */
export function isClear(opening: Winding, plane: Plane, fragments: Fragment[], tolerance: number): boolean {
  let x = 0;
  let y = 0;
  let z = 0;
  const weight = 3 / opening.length;
  for (let i = 0; i < opening.length; i += 3) {
    x += weight * opening[i];
    y += weight * opening[i + 1];
    z += weight * opening[i + 2];
  }
  middle[0] = middle[3] = x;
  middle[1] = middle[4] = y;
  middle[2] = middle[5] = z;
  // Mostly its middle is such a point.
  for (const { face, winding } of fragments) {
    const near = face.plane;
    if (!face.occludes || Math.abs(near[0] * x + near[1] * y + near[2] * z - near[3]) > tolerance) continue;
    if (!liesApart(winding, middle, tolerance)) return carve(opening, plane, fragments, tolerance, 0).length > 0;
  }
  return true;
}

function carve(whole: Winding, plane: Plane, fragments: Fragment[], reach: number, leastCosine: number): Winding[] {
  const extent = emptyExtent();
  growExtent(extent, whole);
  let open = [whole];
  for (const { face, winding } of fragments) {
    if (open.length === 0) break;
    const facing = Math.abs(cosine(face.plane, plane));
    if (!face.occludes || facing < leastCosine) continue;
    measure(winding, plane);
    if (heights[0] >= reach || heights[1] <= -reach || liesApart(winding, extent, reach)) continue;
    const cover = clip(clip(winding, plane, 1, reach), plane, -1, reach);
    if (liesApart(cover, extent, reach)) continue;
    const outline =
      facing < SHALLOW ? outlineStrip(cover, face.plane, plane, reach) : outlineCover(cover, plane, reach);
    if (outline.length === 0) continue;
    const left: Winding[] = [];
    for (const piece of open) subtract(piece, outline, left);
    open = left;
  }
  return open;
}

/** Planes round the shadow of a cover, `reach` from it and facing out. None for a cover with no area. */
function outlineCover(cover: Winding, plane: Plane, reach: number): Plane[] {
  const area = signedArea(cover, plane);
  const outline: Plane[] = [];
  if (Math.abs(area) < 1e-10) return outline;
  const outward = Math.sign(area);
  for (let to = 0, from = cover.length - 3; to < cover.length; from = to, to += 3) {
    const dx = outward * (cover[to] - cover[from]);
    const dy = outward * (cover[to + 1] - cover[from + 1]);
    const dz = outward * (cover[to + 2] - cover[from + 2]);
    // So short an edge is what rounding left of a corner, and its direction is noise.
    if (dx * dx + dy * dy + dz * dz > 1e-16) outline.push(touching(cross([dx, dy, dz, 0], plane), cover, reach));
  }
  // A sharp corner is cut off, or it would grow into a long spike.
  for (let i = 0, edges = outline.length; i < edges; i++) {
    const a = outline[i];
    const b = outline[(i + 1) % edges];
    if (cosine(a, b) > -0.5) continue;
    const turn: Plane = [outward * (a[0] - b[0]), outward * (a[1] - b[1]), outward * (a[2] - b[2]), 0];
    outline.push(touching(cross(plane, turn), cover, reach));
  }
  return outline;
}

/** Planes round the strip where a steep face meets a plane. */
function outlineStrip(cover: Winding, face: Plane, plane: Plane, reach: number): Plane[] {
  const along = cross(face, plane);
  return [cross(along, plane), cross(plane, along), along, cross(plane, face)].map((normal) =>
    touching(normal, cover, reach),
  );
}

/** The plane with that normal which has all of a cover at least `reach` behind it. */
function touching(normal: Plane, cover: Winding, reach: number): Plane {
  measure(cover, normal);
  return [normal[0], normal[1], normal[2], heights[1] + reach];
}

/** The plane through the origin that is square to two others. */
function cross(a: Plane, b: Plane): Plane {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  const z = a[0] * b[1] - a[1] * b[0];
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length, 0];
}

function subtract(piece: Winding, outline: Plane[], left: Winding[]): void {
  for (const side of outline) {
    measure(piece, side);
    if (heights[0] >= 0) {
      left.push(piece);
      return;
    }
  }
  let inside = piece;
  for (const side of outline) {
    measure(inside, side);
    if (heights[1] <= 0) continue;
    left.push(clip(inside, side, 1));
    inside = clip(inside, side, -1);
  }
}
