import { findEdges, lengthVec3, weldMesh, type MeshLike, type Vec3Like } from '@engine/math';
import { invalidArgument } from '../arguments';
import { gatherCorners } from '../build/read-source';
import { areaOf, hasArea } from '../shape/area';
import { dot, Vector } from '../vector';
import { Triangle } from '../shape/triangle';

/**
 * What can be odd about a mesh. None of it stops a build, or changes what rays and sweeps meet.
 * - `zeroArea`: a triangle whose corners are on one line. It is never met.
 * - `sliver`: a triangle over 10,000 times as long as it is wide.
 * - `duplicate`: a triangle with the corners of an earlier one, facing either way.
 * - `openEdge`: an edge of only one triangle, at a hole, a T-junction or the rim of a sheet.
 * - `crowdedEdge`: an edge of three or more triangles, as where tiles touch.
 * - `flippedEdge`: an edge between two triangles that face opposite ways.
 */
export type FlawKind = 'zeroArea' | 'sliver' | 'duplicate' | 'openEdge' | 'crowdedEdge' | 'flippedEdge';

/** One odd place. */
export interface Finding {
  /** What is odd. */
  kind: FlawKind;
  /** The triangles concerned, by their index in the mesh. */
  triangles: number[];
  /** The middle of the triangle or edge. */
  point: Vec3Like;
}

/** What {@link validateMesh} found. */
export interface MeshReport {
  /** How many there are of each kind. */
  counts: Record<FlawKind, number>;
  /** The first few of each kind. */
  findings: Finding[];
}

/** Options of {@link validateMesh}. */
export interface ValidateOptions {
  /** The most findings to list of each kind. All are counted. @defaultValue 100 */
  maxFindings?: number;
}

const SLIVER = 1e-4;

/**
 * Reports what is odd about a mesh, and where. Corners at the same place count as one, whatever their index.
 * Use it to see why {@link isSolid} surprises you somewhere, or to tidy a level.
 */
export function validateMesh(mesh: MeshLike, { maxFindings = 100 }: ValidateOptions = {}): MeshReport {
  if (!(maxFindings >= 0)) throw invalidArgument('maxFindings', maxFindings, 'zero or more');
  const corners = gatherCorners(mesh);
  const welded = weldMesh(mesh);
  const { positions, indices } = welded;
  const counts = { zeroArea: 0, sliver: 0, duplicate: 0, openEdge: 0, crowdedEdge: 0, flippedEdge: 0 };
  const findings: Finding[] = [];
  const note = (kind: FlawKind, triangles: number[], vertices: Uint32Array): void => {
    if (counts[kind]++ >= maxFindings) return;
    const [x, y, z] = [0, 1, 2].map(
      (axis) => vertices.reduce((sum, vertex) => sum + positions[vertex * 3 + axis], 0) / vertices.length,
    );
    findings.push({ kind, triangles, point: { x, y, z } });
  };

  const [shape, spare] = [new Triangle(), new Vector()];
  const firstWithCorners = new Map<string, number>();
  for (let triangle = 0; triangle * 3 < indices.length; triangle++) {
    const vertices = indices.slice(triangle * 3, triangle * 3 + 3).sort();
    if (!hasArea(corners, triangle, spare)) {
      note('zeroArea', [triangle], vertices);
      continue;
    }
    if (isSliver(corners, triangle, shape, spare)) note('sliver', [triangle], vertices);
    const key = vertices.join();
    const first = firstWithCorners.get(key);
    if (first === undefined) firstWithCorners.set(key, triangle);
    else note('duplicate', [first, triangle], vertices);
  }

  const edges = findEdges(welded);
  for (let edge = 0; edge < edges.count; edge++) {
    const first = edges.firstSide[edge],
      count = edges.firstSide[edge + 1] - first;
    if (count === 2 && indices[edges.sides[first]] !== indices[edges.sides[first + 1]]) continue;
    const triangles = Array.from(edges.sides.subarray(first, first + count), (side) => Math.floor(side / 3));
    const kind = count === 1 ? 'openEdge' : count === 2 ? 'flippedEdge' : 'crowdedEdge';
    note(kind, triangles, edges.vertices.subarray(edge * 2, edge * 2 + 2));
  }
  return { counts, findings };
}

function isSliver(corners: Float32Array, triangle: number, shape: Triangle, spare: Vector): boolean {
  shape.read(corners, triangle, spare.clear());
  shape.finish();
  const { ab, bc, ca } = shape;
  const longestSquared = Math.max(dot(ab, ab).value, dot(bc, bc).value, dot(ca, ca).value);
  return 2 * lengthVec3(areaOf(corners, triangle, spare)) < SLIVER * longestSquared;
}
