import type { IndexedMesh } from '@engine/math';
import { OFFSET } from '../frustum';
import { buildClusters, type Clusters } from './clusters';
import { FACE_POLYGON, FIRST_VERTEX, POLYGON_SPHERE, POLYGON_TEXELS, RADIUS, TEXEL } from './shape-layout';
import { findTopology } from './topology';

/**
 * A rigid mesh, laid out as shape-layout.ts says. All edges of a polygon read one stored plane, so they agree to the
 * bit on whether it faces a light. Were they to disagree, the volume would be open and would streak across the screen.
 */
export class Shape {
  readonly texels: Float32Array;
  readonly firstFace: number;
  readonly faceCount: number;
  readonly firstEdge: number;
  readonly edgeCount: number;
  /** 1 if closed and facing outward, -1 if closed and facing inward, otherwise 0. */
  readonly outward: number;
  /** Whether it is open but parts solid below from air above, within the sides of its box. */
  readonly isGround: boolean;
  /** Only a caster has clusters. */
  readonly faceClusters: Clusters | undefined;
  readonly edgeClusters: Clusters | undefined;
  /** Where the shape lies in the texture that all shapes share. */
  base = 0;

  /** A shape that never casts holds only vertices and faces. `box` is in the mesh's own space. */
  constructor(
    mesh: IndexedMesh,
    readonly box: Float64Array,
    readonly casts: boolean,
  ) {
    const { positions, indices } = mesh;
    const topology = casts ? findTopology(mesh) : undefined;
    const vertexCount = positions.length / 3;
    this.faceCount = indices.length / 3;
    this.edgeCount = (topology?.edges.length ?? 0) / TEXEL;
    this.outward = topology?.outward ?? 0;
    this.isGround = topology?.isGround === true;

    const polygons = new Uint32Array(this.faceCount);
    let next = FIRST_VERTEX + vertexCount;
    topology?.planeOwners.forEach((owner, face) => {
      polygons[face] = polygons[owner] ||= (next += POLYGON_TEXELS) - POLYGON_TEXELS;
    });
    this.firstFace = next;
    this.firstEdge = next + this.faceCount;
    const texels = (this.texels = new Float32Array((this.firstEdge + this.edgeCount) * TEXEL));
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const at = (FIRST_VERTEX + vertex) * TEXEL;
      for (let lane = 0; lane < TEXEL; lane++) texels[at + lane] = lane < 3 ? positions[vertex * 3 + lane] : 1;
    }
    for (let face = 0; face < this.faceCount; face++) {
      const at = (this.firstFace + face) * TEXEL;
      for (let corner = 0; corner < 3; corner++) texels[at + corner] = FIRST_VERTEX + indices[face * 3 + corner];
      texels[at + FACE_POLYGON] = polygons[face];
    }
    if (!topology) return;
    for (let i = 0; i < topology.edges.length; i += TEXEL) {
      const [a, b, face, other] = topology.edges.subarray(i, i + TEXEL);
      const otherPolygon = other && Math.sign(other) * polygons[Math.abs(other) - 1];
      texels.set([FIRST_VERTEX + a, FIRST_VERTEX + b, polygons[face], otherPolygon], this.firstEdge * TEXEL + i);
    }
    for (let face = this.firstFace; face < this.firstEdge; face++) {
      this.writePlane(face * TEXEL);
      this.growSphere(face * TEXEL);
    }
    this.faceClusters = buildClusters({ texels, first: this.firstFace, count: this.faceCount, corners: 3 });
    this.edgeClusters = buildClusters({ texels, first: this.firstEdge, count: this.edgeCount, corners: 2 });
  }

  private writePlane(face: number): void {
    const t = this.texels;
    const a = t[face] * TEXEL;
    const b = t[face + 1] * TEXEL;
    const c = t[face + 2] * TEXEL;
    const plane = t[face + FACE_POLYGON] * TEXEL;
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
    t[plane + OFFSET] = (x * t[a] + y * t[a + 1] + z * t[a + 2]) * scale;
  }

  private growSphere(face: number): void {
    const t = this.texels;
    const sphere = t[face + FACE_POLYGON] * TEXEL + POLYGON_SPHERE;
    const isFirstHalf = t[sphere + RADIUS] === 0;
    for (let axis = 0; axis < 3 && isFirstHalf; axis++) {
      const a = t[t[face] * TEXEL + axis];
      const b = t[t[face + 1] * TEXEL + axis];
      const c = t[t[face + 2] * TEXEL + axis];
      t[sphere + axis] = (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
    }
    for (let corner = 0; corner < 3; corner++) {
      const v = t[face + corner] * TEXEL;
      const squared = (t[v] - t[sphere]) ** 2 + (t[v + 1] - t[sphere + 1]) ** 2 + (t[v + 2] - t[sphere + 2]) ** 2;
      t[sphere + RADIUS] = Math.max(t[sphere + RADIUS], Math.sqrt(squared));
    }
  }
}
