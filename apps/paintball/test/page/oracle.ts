import type { Vec3Like } from '@engine/math';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Picture, Tab } from './tab';

export const vector = ({ x, y, z }: Vec3Like) => new Vector3(x, y, z);

/** Rays against the level that a tab is playing, by three-mesh-bvh, which shares no code with the game. */
export async function traceLevel(tab: Tab) {
  const { positions, indices } = await tab.run(({ session }) => ({
    positions: Array.from(session?.arena.mesh.positions ?? []),
    indices: Array.from(session?.arena.mesh.indices ?? []),
  }));
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
  const bvh = new MeshBVH(geometry.setIndex(indices));
  return {
    /** The first surface along a ray, with its normal turned toward the ray. */
    cast(origin: Vector3, direction: Vector3) {
      const hit = bvh.raycastFirst(new Ray(origin, direction), DoubleSide);
      if (!hit?.face) return null;
      const normal = hit.face.normal.clone().multiplyScalar(-Math.sign(hit.face.normal.dot(direction)));
      return { point: hit.point, distance: hit.distance, normal };
    },
    isBlocked(from: Vector3, to: Vector3) {
      return (this.cast(from, to.clone().sub(from).normalize())?.distance ?? Infinity) < from.distanceTo(to);
    },
    clearance: (point: Vector3) => bvh.closestPointToPoint(point)?.distance ?? Infinity,
  };
}

export type Level = Awaited<ReturnType<typeof traceLevel>>;

/** The camera as it stands now. Screen coordinates run from 0 to 1, from the top left. */
export async function readCamera(tab: Tab) {
  const { at, ahead, fov, aspect } = await tab.run(({ matchView }) => {
    const { camera, direction } = matchView.cameraRig.view;
    return {
      at: camera.position.asArray(),
      ahead: direction.asArray(),
      fov: camera.fov,
      aspect: innerWidth / innerHeight,
    };
  });
  const forward = new Vector3(...ahead);
  const right = forward
    .clone()
    .cross(new Vector3(0, 1, 0))
    .normalize();
  const up = right.clone().cross(forward);
  const half = Math.tan(fov / 2);
  return {
    eye: new Vector3(...at),
    through: (u: number, v: number) =>
      forward
        .clone()
        .addScaledVector(right, (2 * u - 1) * half * aspect)
        .addScaledVector(up, (1 - 2 * v) * half)
        .normalize(),
  };
}

export function colorAt({ width, height, pixels }: Picture, u: number, v: number): number[] {
  const at = (Math.floor(v * height) * width + Math.floor(u * width)) * 4;
  return [...pixels.subarray(at, at + 3)];
}

/** How near a segment comes to the upright line from `low` to `high` metres above `feet`. */
export function missDistance(from: Vector3, to: Vector3, feet: Vector3, low: number, high: number): number {
  const ray = new Ray(from, to.clone().sub(from).normalize());
  const [bottom, top] = [low, high].map((height) => feet.clone().setY(feet.y + height));
  const nearest = new Vector3();
  const squared = ray.distanceSqToSegment(bottom, top, nearest);
  return from.distanceTo(nearest) > from.distanceTo(to) ? Math.hypot(to.x - feet.x, to.z - feet.z) : Math.sqrt(squared);
}
