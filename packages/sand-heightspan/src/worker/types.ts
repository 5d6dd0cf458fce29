import type { MeshLike, QuatLike, Vec3Like } from '@engine/math';
import type { SandMaterial, SandMaterialName } from '../field/material';
import type {
  ReadonlySand,
  ReadonlySandBody,
  SandBodyOptions,
  SandDigOptions,
  SandPlacement,
  SandPourOptions,
  SandRegion,
  SandRockOptions,
  SandStepOptions,
  SandUndoOptions,
} from '../field/types';

/** A body in a worker's field. What it reports is as of the last command that finished. */
export interface SandWorkerBody extends ReadonlySandBody {
  /** Sweeps it to a pose over the next step. With no rotation, it keeps the last one given. */
  moveTo(position: Vec3Like, rotation?: QuatLike | null): void;
  /** As {@link SandBody.teleport}. */
  teleport(position: Vec3Like, rotation?: QuatLike | null): Promise<void>;
  /** As {@link SandBody.remove}. */
  remove(): Promise<void>;
}

/** A field that is simulated on another thread. Commands run in order, and give the same bits as they would here. */
export interface SandWorker {
  /** A copy on this thread, for queries, saving and drawing. It is up to date whenever a command's promise resolves. */
  readonly field: ReadonlySand;
  /** The bodies, oldest first. */
  readonly bodies: readonly SandWorkerBody[];
  /** As {@link Sand.step}. */
  step(dt: number, options?: SandStepOptions): Promise<void>;
  /** As {@link Sand.settle}. */
  settle(): Promise<void>;
  /** As {@link Sand.setMaterial}. */
  setMaterial(material: SandMaterialName | Partial<SandMaterial>, layer?: number | string): Promise<void>;
  /** As {@link Sand.setRefillRate}. */
  setRefillRate(metresPerSecond: number): Promise<void>;
  /** As {@link Sand.press}. */
  press(mesh: MeshLike, options?: SandPlacement): Promise<void>;
  /** As {@link Sand.pour}. */
  pour(at: Vec3Like, cubicMetres: number, options?: SandPourOptions): Promise<number>;
  /** As {@link Sand.dig}. */
  dig(centre: Vec3Like, radius: number, options?: SandDigOptions): Promise<number>;
  /** As {@link Sand.smooth}. */
  smooth(centre: Vec3Like, radius: number, strength?: number): Promise<void>;
  /** As {@link Sand.crater}. */
  crater(centre: Vec3Like, radius: number, depth?: number): Promise<void>;
  /** As {@link Sand.addBody}. */
  addBody(mesh: MeshLike, options?: SandBodyOptions): Promise<SandWorkerBody>;
  /** As {@link Sand.addRock}. */
  addRock(mesh: MeshLike, options?: SandRockOptions): Promise<void>;
  /** As {@link Sand.importHeights}. */
  importHeights(heights: ArrayLike<number>, region?: SandRegion): Promise<void>;
  /** As {@link Sand.checkpoint}. */
  checkpoint(): Promise<void>;
  /** As {@link Sand.undo}. */
  undo(options?: SandUndoOptions): Promise<boolean>;
  /** As {@link Sand.redo}. */
  redo(options?: SandUndoOptions): Promise<boolean>;
  /** Ends the thread. `field` stays readable. */
  dispose(): void;
}
