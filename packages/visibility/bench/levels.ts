import { buildBsp, type Bsp } from '@engine/bsp';
import {
  boxFromPositions,
  createBox,
  createFrustum,
  frustumFromPortal,
  type Frustum,
  type IndexedMesh,
  type Vec3Like,
} from '@engine/math';
import { presentLevels, loadLevel, type LevelName } from '@engine/test-kit/corpus';
import { mazeMesh } from '@engine/test-kit/maze';
import { loadOrBakePvs, type Pvs } from '@engine/visibility';
import { folderCache } from '@engine/visibility/node';
import { findStandingEyes } from '../src/cli/standing-eyes';

export interface Level {
  name: string;
  mesh: IndexedMesh;
  bsp: Bsp;
  eyes: Vec3Like[];
}

export interface BakedLevel extends Level {
  pvs: Pvs;
  seconds: number;
  processorSeconds: number;
}

/** LEVELS may name some, with commas between. */
export const NAMES = process.env.LEVELS?.split(',') ?? ['maze', ...presentLevels()];

/** With no argument a program runs every part; or name some. */
export const wants = (part: string): boolean => process.argv.length === 2 || process.argv.includes(part);

/** The processor time that some work takes, in milliseconds. */
export function processorTime(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export async function openLevel(name: string): Promise<Level> {
  const maze = name === 'maze' ? mazeMesh() : undefined;
  const mesh = maze ?? (await loadLevel(name as LevelName));
  const bsp = buildBsp(mesh);
  // Nobody stands on the hedges.
  const eyes = findStandingEyes(mesh, bsp, maze?.bounds ?? boxFromPositions(mesh.positions, createBox()), 1000);
  return { name, mesh, bsp, eyes };
}

/** Bakes with the defaults. While working on the rest, set PVS_CACHE to a folder to bake only once. */
export async function bakeLevel(name: string): Promise<BakedLevel> {
  const level = await openLevel(name);
  const cache = process.env.PVS_CACHE ? folderCache(process.env.PVS_CACHE) : null;
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const pvs = await loadOrBakePvs(level.mesh, { cache });
  const { user, system } = process.cpuUsage(usage);
  return { ...level, pvs, seconds: (performance.now() - start) / 1000, processorSeconds: (user + system) / 1e6 };
}

/** A level 16:9 view, 90 degrees wide. */
export function lookFrom(eye: Vec3Like, yaw: number): Frustum {
  const [x, z] = [Math.cos(yaw), Math.sin(yaw)];
  const corner = (right: number, up: number): Vec3Like => ({
    x: eye.x + 0.1 * (x - right * z),
    y: eye.y + (0.1 * up * 9) / 16,
    z: eye.z + 0.1 * (z + right * x),
  });
  const frustum = createFrustum();
  frustum.planes.set(frustumFromPortal(eye, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]).planes);
  return frustum;
}
