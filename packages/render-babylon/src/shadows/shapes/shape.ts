import type { IndexedMesh } from '@engine/math';
import { buildClusters, type Clusters } from './clusters';
import { findTopology } from './topology';

/**
 * A mesh as the vertex shader reads it: four floats a texel, with references counted from the shape's first texel.
 *
 * | texels    | hold                                                                                     |
 * | --------- | ---------------------------------------------------------------------------------------- |
 * | 1         | zeros: the plane of the polygon that an open edge lacks                                  |
 * | a vertex  | x, y, z, 1                                                                               |
 * | a polygon | two texels: its plane, and its bounding sphere                                           |
 * | a face    | three vertices and a polygon                                                             |
 * | an edge   | vertices a and b, the polygon that runs from a to b, and the other (negative if it too does) |
 *
 * All edges of a polygon read one stored plane, so they agree to the bit on whether it faces a light. Were they to
 * disagree, the volume would be open and would streak across the screen.
 */
export class Shape {
  readonly texels: Float32Array;
  /** Centre and half size, in the mesh's own space. */
  readonly box = new Float64Array(6);
  readonly vertexCount: number;
  readonly firstFace: number;
  readonly faceCount: number;
  readonly firstEdge: number;
  readonly edgeCount: number;
  /** 1 if closed and facing outward, -1 if closed and facing inward, otherwise 0. */
  readonly outward: number;
  /** Whether it is open but parts solid below from air above, within the sides of its box. */
  readonly isGround: boolean;
  /** Only a rigid caster has clusters. */
  readonly faceClusters: Clusters | undefined;
  readonly edgeClusters: Clusters | undefined;
  /** Where the shape lies in the texture that all shapes share. */
  base = 0;
  /** Set while only `box` has caught up with a new pose. Call it before the shape is drawn. */
  finishPose: (() => void) | undefined = undefined;

  /** A shape that never casts holds only vertices and faces. */
  constructor(
    mesh: IndexedMesh,
    readonly casts: boolean,
    rigid: boolean,
  ) {
    const { positions, indices } = mesh;
    const topology = casts ? findTopology(mesh, rigid) : undefined;
    this.vertexCount = positions.length / 3;
    this.faceCount = indices.length / 3;
    this.edgeCount = (topology?.edges.length ?? 0) / 4;
    this.outward = topology?.outward ?? 0;
    this.isGround = rigid && topology?.isGround === true;

    const polygons = new Uint32Array(this.faceCount);
    let next = 1 + this.vertexCount;
    topology?.planeOwners.forEach((owner, face) => {
      polygons[face] = polygons[owner] ||= (next += 2) - 2;
    });
    this.firstFace = next;
    this.firstEdge = next + this.faceCount;
    const texels = (this.texels = new Float32Array((this.firstEdge + this.edgeCount) * 4));
    for (let i = 0; i < positions.length; i++) texels[4 + i + Math.floor(i / 3)] = positions[i];
    for (let vertex = 1; vertex <= this.vertexCount; vertex++) texels[vertex * 4 + 3] = 1;
    for (let face = 0; face < this.faceCount; face++) {
      for (let k = 0; k < 3; k++) texels[(this.firstFace + face) * 4 + k] = indices[face * 3 + k] + 1;
      texels[(this.firstFace + face) * 4 + 3] = polygons[face];
    }
    topology?.edges.forEach((value, i) => {
      const polygon = i % 4 === 2 ? polygons[value] : value && Math.sign(value) * polygons[Math.abs(value) - 1];
      texels[this.firstEdge * 4 + i] = i % 4 < 2 ? value + 1 : polygon;
    });
    this.refresh();
    if (!casts) return;
    this.boundPolygons(rigid);
    if (!rigid) return;
    this.faceClusters = buildClusters({ texels, first: this.firstFace, count: this.faceCount, corners: 3 });
    this.edgeClusters = buildClusters({ texels, first: this.firstEdge, count: this.edgeCount, corners: 2 });
  }

  /** Brings the box and the planes up to date with the vertices. */
  refresh(): void {
    const { texels: t, box } = this;
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let at = 4 + axis; at < (this.vertexCount + 1) * 4; at += 4) {
        if (t[at] < min) min = t[at];
        if (t[at] > max) max = t[at];
      }
      box[axis] = (min + max) / 2;
      box[axis + 3] = (max - min) / 2;
    }
    if (!this.casts) return;
    for (let at = this.firstFace * 4; at < this.firstEdge * 4; at += 4) {
      const a = t[at] << 2;
      const b = t[at + 1] << 2;
      const c = t[at + 2] << 2;
      const plane = t[at + 3] << 2;
      const ux = t[b] - t[a];
      const uy = t[b + 1] - t[a + 1];
      const uz = t[b + 2] - t[a + 2];
      const vx = t[c] - t[a];
      const vy = t[c + 1] - t[a + 1];
      const vz = t[c + 2] - t[a + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
      t[plane] = x * scale;
      t[plane + 1] = y * scale;
      t[plane + 2] = z * scale;
      t[plane + 3] = -(x * t[a] + y * t[a + 1] + z * t[a + 2]) * scale;
    }
  }

  /** A polygon that moves gets a sphere that every light reaches. */
  private boundPolygons(rigid: boolean): void {
    const t = this.texels;
    for (let at = this.firstFace * 4; at < this.firstEdge * 4; at += 4) {
      const sphere = t[at + 3] * 4 + 4;
      const isFirstHalf = t[sphere + 3] === 0;
      for (let axis = 0; axis < 3 && isFirstHalf; axis++) {
        const a = t[t[at] * 4 + axis];
        const b = t[t[at + 1] * 4 + axis];
        const c = t[t[at + 2] * 4 + axis];
        t[sphere + axis] = (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
      }
      for (let k = 0; k < 3; k++) {
        const v = t[at + k] * 4;
        const squared = (t[v] - t[sphere]) ** 2 + (t[v + 1] - t[sphere + 1]) ** 2 + (t[v + 2] - t[sphere + 2]) ** 2;
        t[sphere + 3] = rigid ? Math.max(t[sphere + 3], Math.sqrt(squared)) : 1e18;
      }
    }
  }
}
