import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import type { Level } from '../workload';

/** It reorders the indices, so it is given a copy. */
export function buildBvh({ positions, indices }: Level['mesh'], targetLeafSize?: number): MeshBVH {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry, { strategy: SAH, ...(targetLeafSize && { targetLeafSize }) });
}
