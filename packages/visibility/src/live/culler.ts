import { checkMesh, EngineError, type BoxLike, type Mat4Like, type MeshLike } from '@engine/math';
import { checkChoice, checkRange, invalidArgument } from '@engine/math/check';
import { tablesOf, type Pvs } from '../pvs';
import type { LightLike } from '../query/lights';
import type { PvsView } from '../query/view';
import { checkBox, checkMatrix, PlacedObject, type CullObject, type CullObjectOptions } from './cull-object';
import { paintDepth, type PictureLike } from './depth-picture';
import type { CullScreen } from './screen';
import type { Shape } from './shape';
import { LiveStage } from './stage';
import type { BakedChunks } from './stage-object';

/** Options of {@link createCuller}. */
export interface CullerOptions {
  /**
   * A bake of the level. Only what both it and the depth buffer can see then counts as visible. A bake takes both sides
   * of its walls to hide, so tell `view` of doors, and keep the camera in front of one-sided walls.
   */
  pvs?: Pvs;
}

/** Finds what a camera sees among meshes that may move, come and go. Every answer errs towards visible. */
export interface Culler {
  /** The view of the bake, if there is one. The culler updates it. */
  readonly view: PvsView | null;
  /** Starts with the objects that the last `update` saw, in no order. */
  readonly visible: readonly CullObject[];
  /** How many of `visible` count. */
  readonly visibleCount: number;
  /** The triangles that `listIndices` would list, over all the visible objects. They are counted when you ask. */
  readonly triangleCount: number;
  /**
   * Adds a mesh, whose vertices are copied. Adding the very same `mesh` object again shares that copy, so an instance
   * costs next to nothing. For new vertices, remove the object and add a new `mesh`.
   */
  add(mesh: MeshLike, options?: CullObjectOptions): CullObject;
  /** Adds something that is culled by its box and hides nothing, such as an animated character. */
  addBox(box: BoxLike, options?: Pick<CullObjectOptions, 'matrix'>): CullObject;
  /**
   * Finds what a camera sees now. Call it once for each camera in each frame, after things have moved.
   * @param viewProjection - The projection times the view: 16 numbers, column after column.
   */
  update(viewProjection: Mat4Like, screen: CullScreen): void;
  /** False only where nothing in the box could be seen at the last `update`. */
  isBoxVisible(box: BoxLike): boolean;
  /** False only where the light reaches nothing that can be seen. */
  isLightVisible(light: LightLike): boolean;
  /** False only where nothing in the box can throw a seen shadow from the light. The box itself may be hidden. */
  isShadowVisible(light: LightLike, caster: BoxLike): boolean;
  /** Paints the occluders of the last `update`: pale where they are near, and blue where there are none. */
  paintDepth(picture: PictureLike): void;
}

/**
 * Makes a culler, which needs no bake and no renderer. Throws `NO_WEBASSEMBLY`.
 * @example
 * const culler = createCuller();
 * const door = culler.add(doorMesh, { matrix });
 * const monster = culler.addBox(monsterBox);
 * culler.update(viewProjection, canvas);
 * if (monster.isVisible) draw(monster);
 */
export function createCuller(options: CullerOptions = {}): Culler {
  return new LiveCuller(options.pvs ?? null);
}

const DEPTH_RANGES = ['minus-one-to-one', 'zero-to-one', undefined] as const;
const SIDES = ['front', 'back', 'both', undefined] as const;

class LiveCuller implements Culler {
  readonly view: PvsView | null;
  readonly visible: CullObject[] = [];
  visibleCount = 0;
  private readonly stage = new LiveStage<PlacedObject>();
  private readonly shapes = new Map<MeshLike, Shape>();

  constructor(pvs: Pvs | null) {
    if (pvs) this.stage.setPvs(pvs);
    this.view = this.stage.view;
  }

  get triangleCount(): number {
    const { seen, seenCount, narrowing } = this.stage;
    let count = 0;
    for (let i = 0; i < seenCount; i++)
      if (seen[i].owner.isVisible) count += seen[i].listIndices(narrowing, null, false);
    return count / 3;
  }

  add(mesh: MeshLike, options: CullObjectOptions = {}): CullObject {
    checkChoice('sides', options.sides, SIDES);
    if (options.matrix !== undefined) checkMatrix(options.matrix);
    let shape = this.shapes.get(mesh);
    const { positions, indices } = shape ? { positions: [], indices: shape.indices } : checkMesh(mesh);
    if (indices.length === 0) throw new EngineError('BAD_MESH', 'This mesh has no triangles. Leave it out.');
    const baked = options.pvsMesh === undefined ? null : this.findChunks(options.pvsMesh, indices.length / 3);
    if (!shape) this.shapes.set(mesh, (shape = this.stage.createShape(positions, indices.slice())));
    const added = new PlacedObject(this.stage, shape, options, () => {
      if (shape.users > 0) return;
      shape.dispose();
      this.shapes.delete(mesh);
    });
    added.object.baked = baked;
    return added;
  }

  private findChunks(mesh: number, triangleCount: number): BakedChunks {
    const { pvs } = this.stage;
    const meshes = pvs ? tablesOf(pvs).chunkMeshes : new Uint32Array(0);
    const first = meshes.indexOf(mesh);
    let end = first;
    while (meshes[end] === mesh) end++;
    const chunks = first < 0 ? null : this.stage.listChunks(first, end);
    if (chunks?.chunkOf.length === triangleCount) return chunks;
    throw new EngineError(
      'PVS_MISMATCH',
      `The culler has no pvs whose mesh ${mesh} has ${triangleCount} triangles. Check pvsMesh, or leave it out.`,
    );
  }

  addBox(box: BoxLike, options: Pick<CullObjectOptions, 'matrix'> = {}): CullObject {
    checkBox(box);
    if (options.matrix !== undefined) checkMatrix(options.matrix);
    const added = new PlacedObject(this.stage, null, options, () => {});
    added.setBox(box);
    return added;
  }

  update(viewProjection: Mat4Like, screen: CullScreen): void {
    const { stage, visible } = this;
    checkChoice('screen.depthRange', screen?.depthRange, DEPTH_RANGES, 'BAD_ARGUMENT');
    if (!viewProjection || !screen || !stage.aim(viewProjection, screen)) {
      checkRange('screen.width', screen?.width, 1, undefined, 'BAD_ARGUMENT');
      checkRange('screen.height', screen.height, 1, undefined, 'BAD_ARGUMENT');
      const wanted = "a camera's projection times its view: 16 numbers, column after column";
      throw invalidArgument('viewProjection', viewProjection, wanted, 'BAD_ARGUMENT');
    }
    stage.cull(true);
    for (let i = 0; i < stage.seenCount; i++) visible[i] = stage.seen[i].owner;
    this.visibleCount = stage.seenCount;
  }

  isBoxVisible(box: BoxLike): boolean {
    return this.stage.isBoxVisible(box);
  }

  isLightVisible(light: LightLike): boolean {
    return this.stage.isLightVisible(light);
  }

  isShadowVisible(light: LightLike, caster: BoxLike): boolean {
    return this.stage.isShadowVisible(light, caster);
  }

  paintDepth(picture: PictureLike): void {
    paintDepth(this.stage, picture);
  }
}
