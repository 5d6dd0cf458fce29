import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { EngineError } from '@engine/math';
import { DataTexture } from '../gpu/data-texture';
import type { Shape } from './shape';
import { describeRig, ShapeSource } from './shape-source';

/** Meshes share their geometry's shapes, unless bones or morph targets pose each in its own way. */
type Owner = Geometry | Mesh;

/** A run of indices that has not been asked for in this many frames makes way when its mesh needs another. */
const IDLE_FRAMES = 8;

/** The shapes of a scene's meshes, packed into one texture so that one draw call can read them all. */
export class ShapeStore {
  readonly texture: DataTexture;
  private readonly sources = new Map<Owner, ShapeSource[]>();
  private readonly owners: Owner[] = [];
  private frame = 0;
  /** Texels of shapes that are gone. */
  private wasted = 0;

  constructor(engine: AbstractEngine) {
    this.texture = new DataTexture(engine, 2048);
  }

  /** Forgets disposed meshes. Shapes move only here, so their places hold for the rest of the frame. */
  beginFrame(): void {
    this.frame++;
    const { owners, texture } = this;
    for (let i = owners.length - 1; i >= 0; i--) {
      if (!owners[i].isDisposed()) continue;
      for (const source of this.sources.get(owners[i]) ?? []) this.release(source);
      this.sources.delete(owners[i]);
      owners.splice(i, 1);
    }
    if (this.wasted * 2 <= texture.length) return;
    texture.length = this.wasted = 0;
    for (const list of this.sources.values()) for (const { shape } of list) if (shape) this.pack(shape);
  }

  /** The current shape of `count` indices of a mesh from `start` on. */
  get(mesh: Mesh, start: number, count: number, casts: boolean): Shape | undefined {
    const owner = describeRig(mesh) ? mesh : (mesh.geometry ?? mesh);
    let list = this.sources.get(owner);
    if (!list) {
      this.sources.set(owner, (list = []));
      this.owners.push(owner);
    }
    let rewritten = false;
    for (let i = list.length - 1; i >= 0; i--) {
      const source = list[i];
      const isCurrent = source.frame === this.frame || source.update(mesh);
      const { shape } = source;
      source.frame = this.frame;

      const isAskedFor = source.start === start && source.count === count;
      if (isAskedFor) source.askedAt = this.frame;
      if (!isCurrent || (isAskedFor && casts && shape?.casts === false)) {
        rewritten ||= source.rewritten;
        this.release(source);
        list.splice(i, 1);
      } else if (isAskedFor) return shape;
    }

    for (let i = list.length - 1; i >= 0; i--) {
      if (list[i].askedAt < this.frame - IDLE_FRAMES) this.release(list.splice(i, 1)[0]);
    }
    const source = new ShapeSource(mesh, this.texture, start, count, rewritten);
    source.frame = source.askedAt = this.frame;
    list.push(source);
    try {
      source.build(mesh, casts);
      if (source.shape) this.pack(source.shape);
    } catch (error) {
      // This runs inside the render loop, where one bad mesh must not stop the picture.
      if (!(error instanceof EngineError)) throw error;
      source.shape = undefined;
      Logger.Warn(`The mesh "${mesh.name}" is left out of the shadows. ${error.message}`);
    }
    return source.shape;
  }

  private pack(shape: Shape): void {
    if (!this.texture.canHold(shape.texels.length / 4)) {
      throw new EngineError('TOO_LARGE', 'The casters exceed about 3 million triangles. Give the densest a stand-in.');
    }
    shape.base = this.texture.append(shape.texels.length / 4);
    this.texture.write(shape.texels, shape.base);
  }

  private release({ shape }: ShapeSource): void {
    this.wasted += (shape?.texels.length ?? 0) / 4;
  }
}
