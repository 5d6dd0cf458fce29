// A bake takes about 4 kB and a tenth of a millisecond for each face, and most triangles of a large level are detail that
// hides nothing. So past a budget only the largest stay faces. The rest are sorted into groups by place, and each group
// stands in the bake as the six sides of its box, which are seen and hide nothing. That can only keep more.
import { NO_DOOR } from '../space/doors';
import type { Face } from '../space/fragment';
import {
  emptyExtent,
  growExtent,
  axialPlane,
  crossSection,
  type Extent,
  type Plane,
  type Winding,
} from '../space/winding';
import type { Plan, PlannedMesh } from './plan';

/** Small triangles of one mesh that lie together. They are one chunk. */
export interface Group {
  triangles: Uint32Array;
  box: Extent;
  sides: Face[];
}

/** One input mesh, as the bake sees it. */
export interface MeshFaces {
  faces: Face[];
  /** The triangle of each face. */
  triangles: number[];
  groups: Group[];
  split: boolean;
}

/** Turns the meshes into faces and groups. The faces are not yet numbered. */
export function listFaces(plan: Plan): MeshFaces[] {
  const isWhole = plan.faceBudget >= plan.triangleCount;
  const areas = isWhole ? [] : plan.meshes.map(measureOccluders);
  const least = isWhole ? 0 : findLeastArea(areas, plan);
  return plan.meshes.map((mesh, i) => {
    const door = plan.doors.indexOf(mesh.door as string);
    const [triangles, rest]: number[][] = [[], []];
    for (let triangle = 0; 3 * triangle < mesh.indices.length; triangle++) {
      (isWhole || door !== NO_DOOR || areas[i][triangle] > least ? triangles : rest).push(triangle);
    }
    const faces = triangles.map((triangle) => {
      const corners = cornersOf(mesh, triangle);
      const plane = planeOf(corners);
      return {
        corners,
        plane: plane ?? [0, 0, 0, 0],
        occludes: mesh.occludes && plane !== null,
        door,
        index: 0,
      } as Face;
    });
    const groups: Group[] = [];
    if (rest.length > 0) addGroups(mesh, Uint32Array.from(rest), mesh.split ? plan.groupTriangles : Infinity, groups);
    return { faces, triangles, groups, split: mesh.split };
  });
}

/** Twice the area of each triangle, or 0 where it hides nothing. */
function measureOccluders(mesh: PlannedMesh): Float32Array {
  const areas = new Float32Array(mesh.indices.length / 3);
  return mesh.occludes ? areas.map((_, triangle) => normalOf(cornersOf(mesh, triangle))[3]) : areas;
}

/** Triangles of about one size stay or go together, since half of a wall hides little. */
function findLeastArea(areas: Float32Array[], { triangleCount, faceBudget }: Plan): number {
  const all = new Float32Array(triangleCount);
  areas.reduce((at, each) => (all.set(each, at), at + each.length), 0);
  return 1.01 * all.sort()[triangleCount - 1 - faceBudget];
}

function addGroups(mesh: PlannedMesh, triangles: Uint32Array, size: number, groups: Group[]): void {
  const { positions, indices } = mesh;
  const middleOf = (triangle: number, axis: number): number =>
    positions[3 * indices[3 * triangle] + axis] +
    positions[3 * indices[3 * triangle + 1] + axis] +
    positions[3 * indices[3 * triangle + 2] + axis];
  const box = emptyExtent();
  if (triangles.length <= size) {
    for (const triangle of triangles) growExtent(box, cornersOf(mesh, triangle));
    const sides = box.map((at, side): Face => {
      const plane = axialPlane(side % 3, at);
      return { corners: crossSection(plane, box), plane, occludes: false, door: NO_DOOR, index: 0 };
    });
    groups.push({ triangles, box, sides });
    return;
  }
  for (const triangle of triangles) {
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], middleOf(triangle, axis));
      box[axis + 3] = Math.max(box[axis + 3], middleOf(triangle, axis));
    }
  }
  const spans = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
  const axis = spans.indexOf(Math.max(...spans));
  const cut = box[axis] + spans[axis] / 2;
  let lower = 0;
  triangles.forEach((triangle, i) => {
    if (middleOf(triangle, axis) >= cut) return;
    triangles[i] = triangles[lower];
    triangles[lower++] = triangle;
  });
  if (lower === 0 || lower === triangles.length) lower = triangles.length >> 1;
  addGroups(mesh, triangles.subarray(0, lower), size, groups);
  addGroups(mesh, triangles.subarray(lower), size, groups);
}

function cornersOf({ positions, indices }: PlannedMesh, triangle: number): Winding {
  const corners: Winding = [];
  for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
    const at = 3 * indices[corner];
    corners.push(positions[at], positions[at + 1], positions[at + 2]);
  }
  return corners;
}

/** (b − a) × (c − a), and its length. */
function normalOf([x, y, z, bx, by, bz, cx, cy, cz]: Winding): number[] {
  const nx = (by - y) * (cz - z) - (bz - z) * (cy - y);
  const ny = (bz - z) * (cx - x) - (bx - x) * (cz - z);
  const nz = (bx - x) * (cy - y) - (by - y) * (cx - x);
  return [nx, ny, nz, Math.sqrt(nx * nx + ny * ny + nz * nz)];
}

function planeOf(corners: Winding): Plane | null {
  const [nx, ny, nz, length] = normalOf(corners);
  const [x, y, z] = corners;
  return length < 1e-12 ? null : [nx / length, ny / length, nz / length, (nx * x + ny * y + nz * z) / length];
}
