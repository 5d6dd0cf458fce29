import RAPIER from '@dimforge/rapier3d-compat';
import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import type { Level } from './workload';

await RAPIER.init();

export { RAPIER };
export const RAPIER_PACKAGE = '@dimforge/rapier3d-compat';

/** It reorders the indices, so it is given a copy. */
export function buildBvh({ positions, indices }: Level['mesh'], targetLeafSize?: number): MeshBVH {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry, { strategy: SAH, ...(targetLeafSize && { targetLeafSize }) });
}

export function createRapierLevel({ positions, indices }: Level['mesh'], gravity = { x: 0, y: 0, z: 0 }) {
  const world = new RAPIER.World(gravity);
  const collider = world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  world.step();
  return { world, collider };
}

/** A benchmark in which the contenders did different work is no benchmark. */
export function checkAlike(what: string, ours: number, theirs: number, share: number): void {
  if (Math.abs(ours - theirs) > share * ours) throw new Error(`${what} differ: ours ${ours}, theirs ${theirs}.`);
}
