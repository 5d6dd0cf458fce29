import { checkMesh, createMat4, createVec3, type MeshLike, type Vec3Like } from '@engine/math';
import { checkChoice, checkCount, checkRange } from '@engine/math/check';
import { matrixOf } from '../bodies/geometry';
import { createShape } from '../bodies/shape';
import { createPose, Solid } from '../bodies/solid';
import { crater, dig, smooth } from '../edit/brushes';
import { importHeights } from '../edit/import-heights';
import { pour } from '../edit/pour';
import { loadWorld } from '../state/file';
import { History } from '../state/history';
import { Body } from './body';
import { checkCoordinates, readPose, readRegion } from './checks';
import { resolveMaterial, type SandMaterial, type SandMaterialName } from './material';
import { SandReader } from './reader';
import { describe, type SandOptions } from './settings';
import type {
  Sand,
  SandBodyOptions,
  SandDigOptions,
  SandKernel,
  SandPlacement,
  SandPourOptions,
  SandRegion,
  SandRockOptions,
  SandStepOptions,
  SandUndoOptions,
} from './types';
import { World } from './world';

const ZERO = createVec3();
const LONGEST = 1e7;

class SandField extends SandReader<Body> implements Sand {
  private readonly history: History;

  constructor(world: World) {
    super(world, (solid) => new Body(world, solid));
    this.history = new History(world);
  }

  get kernel(): SandKernel {
    return this.world.kernel;
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  step(dt: number, options?: SandStepOptions): void {
    checkRange('dt, in seconds,', dt, 0, 60);
    const budgetMs = checkRange('budgetMs', options?.budgetMs ?? Infinity, 0, Infinity);
    this.world.followMeshes(dt);
    this.world.step(dt, budgetMs);
    this.world.refill.step(dt);
  }

  settle(): void {
    this.world.followMeshes(0);
    while (!this.world.resting) this.world.step(1 / 60, Infinity);
  }

  setMaterial(material: SandMaterialName | Partial<SandMaterial>, layer?: number | string): void {
    const materials = [...this.world.materials];
    const index = this.findLayer(layer);
    materials[index] = resolveMaterial(material, materials[index]);
    this.world.setMaterials(materials);
  }

  setRefillRate(metresPerSecond: number): void {
    this.world.refill.state.rate = checkRange('refillRate', metresPerSecond, 0, 1000);
  }

  pour(at: Vec3Like, cubicMetres: number, options: SandPourOptions = {}): number {
    const { radius, velocity = ZERO, layer } = options;
    checkCoordinates('The point', at);
    checkRange('The volume', cubicMetres, 0, 1e18);
    if (radius !== undefined) checkRange('radius', radius, 0, 512 * this.cellSize);
    for (const axis of ['x', 'y', 'z'] as const) checkRange(`velocity.${axis}`, velocity?.[axis], -1000, 1000);
    return pour(this.world, at, cubicMetres, radius, velocity, this.findLayer(layer));
  }

  dig(centre: Vec3Like, radius: number, options: SandDigOptions = {}): number {
    return dig(
      this.world,
      checkCoordinates('The centre', centre),
      checkRange('radius', radius, 0, LONGEST),
      options.roof ?? true,
    );
  }

  smooth(centre: Vec3Like, radius: number, strength = 0.5): void {
    checkCoordinates('The centre', centre);
    smooth(this.world, centre, checkRange('radius', radius, 0, LONGEST), checkRange('strength', strength, 0, 1));
  }

  crater(centre: Vec3Like, radius: number, depth = radius / 3): void {
    checkCoordinates('The centre', centre);
    crater(this.world, centre, checkRange('radius', radius, 0, LONGEST), checkRange('depth', depth, 0, LONGEST));
  }

  press(mesh: MeshLike, options: SandPlacement = {}): void {
    const { position, rotation } = readPose(options.position ?? ZERO, options.rotation, createPose());
    this.world.presser.add(checkMesh(mesh), matrixOf(rotation, createMat4(), position));
    this.world.presser.press();
  }

  addBody(mesh: MeshLike, options: SandBodyOptions = {}): Body {
    const { position = ZERO, rotation, name = '' } = options;
    const { world } = this;
    const solid = new Solid(world.nextId, String(name), createShape(mesh, world.cellSize));
    readPose(position, rotation, solid.state.pose);
    readPose(position, rotation, solid.state.target);
    world.nextId++;
    world.register(solid);
    world.mover.insert(solid);
    return this.handleOf(solid);
  }

  addRock(mesh: MeshLike, options: SandRockOptions = {}): void {
    const { position = ZERO, rotation, replace = false } = options;
    this.world.mover.addRock(createShape(mesh, this.cellSize), readPose(position, rotation, createPose()), replace);
  }

  importHeights(heights: ArrayLike<number>, region?: SandRegion): void {
    importHeights(this.world, heights, readRegion(region, this));
  }

  checkpoint(): void {
    this.history.checkpoint();
  }

  undo(options: SandUndoOptions = {}): boolean {
    return this.history.undo(options.everything ?? false);
  }

  redo(options: SandUndoOptions = {}): boolean {
    return this.history.redo(options.everything ?? false);
  }

  private findLayer(layer: number | string | undefined): number {
    if (layer === undefined) return this.world.surfaceLayer;
    if (typeof layer === 'number') return checkCount('layer', layer, 0, this.layers.length - 1);
    const names = this.layers.map(({ name }) => name);
    return names.lastIndexOf(checkChoice('layer', layer, names));
  }
}

/**
 * Makes a field of sand, snow or mud. It reaches from its origin along +X and +Z, on a level bed or on your own ground.
 * @example const sand = createSand({ columns: 512, rows: 512, cellSize: 0.01, depth: 0.1, reposeDegrees: 30 });
 * @example const snow = createSand({ ground, layers: [{ material: 'mud', depth: 0.1 }, { material: 'snow', depth: 0.15 }] });
 */
export function createSand(options: SandOptions = {}): Sand {
  const sand = new SandField(new World(describe(options), options.kernel));
  sand.setRefillRate(options.refillRate ?? 0);
  if (options.heights) sand.importHeights(options.heights);
  return sand;
}

/** How to load a field. */
export interface LoadSandOptions {
  /** Insists on one kernel. @defaultValue WASM where it can run, and JS elsewhere */
  kernel?: SandKernel;
}

/**
 * Opens what `sand.save()` wrote. The field goes on exactly as the saved one would have.
 * @example const copy = loadSand(sand.save());
 */
export function loadSand(bytes: Uint8Array | ArrayBuffer, options: LoadSandOptions = {}): Sand {
  return new SandField(loadWorld(bytes, options.kernel));
}
