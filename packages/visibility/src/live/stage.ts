import { createBox, createFrustum, frustumFromMat4, readVec3, type BoxLike, type Mat4Like } from '@engine/math';
import { tablesOf, type Pvs } from '../pvs';
import { probe, setProbe } from '../query/box-search';
import { aimShadow, probeLight, probeShadow, SHADOW_STEPS, type LightLike } from '../query/lights';
import { createView, type PvsView } from '../query/view';
import { Kernel } from './kernel';
import * as layout from './layout';
import { ObjectTree } from './object-tree';
import { Screen, type CullScreen } from './screen';
import { Shape } from './shape';
import { StageObject, type BakedChunks } from './stage-object';

/** A box without end is tested as far as this. */
const FARTHEST = 1e7;

/** The live stage as the core's culler and the adapters use it: objects, a frame, and what that frame saw. */
export class LiveStage<Owner> {
  readonly screen = new Screen();
  /** Starts with the objects that the last frame saw. */
  readonly seen: StageObject<Owner>[] = [];
  seenCount = 0;
  /** The number of the last frame, or 0 before the first. */
  frame = 0;
  pvs: Pvs | null = null;
  view: PvsView | null = null;
  /** While false, only the frustum and the bake hide things. */
  drawsOccluders = true;
  /** `view`, where it narrowed the last frame. */
  narrowing: PvsView | null = null;
  /** The box round the near plane. */
  readonly nearBox = new Float64Array(6);
  private readonly kernel = new Kernel();
  private readonly tree = new ObjectTree(this.kernel);
  /** By the kernel's number. */
  private readonly objects: (StageObject<Owner> | null)[] = [];
  private readonly visits = this.kernel.take(2 * layout.MOST_VISITS * layout.VISIT_BYTES);
  private readonly chunks = this.kernel.take(layout.MOST_CHUNKS * layout.CHUNK_BYTES);
  private tiles = 0;
  private tileBytes = 0;
  readonly frustum = createFrustum();
  private readonly box = createBox();
  private readonly bounds = new Float64Array(6);
  private boundsFrame = 0;

  setPvs(pvs: Pvs): void {
    this.view = createView(pvs);
    this.pvs = pvs;
  }

  createShape(positions: ArrayLike<number>, indices: Uint32Array): Shape {
    return new Shape(this.kernel, positions, indices);
  }

  add(owner: Owner, index: number): StageObject<Owner> {
    const object = new StageObject(this.kernel, this.tree, owner, index);
    return (this.objects[this.numberOf(object.address)] = object);
  }

  remove(object: StageObject<Owner>): void {
    this.objects[this.numberOf(object.address)] = null;
    object.seenFrame = 0;
    object.dispose();
  }

  private numberOf(address: number): number {
    return this.kernel.ints[(address + layout.OBJECT_NUMBER) >> 2];
  }

  /** The chunks from `first` up to `end` of the bake, which make one of its meshes. */
  listChunks(first: number, end: number): BakedChunks {
    const { chunkStarts, chunkTriangles } = tablesOf(this.pvs as Pvs);
    const chunkOf = new Uint32Array(chunkStarts[end] - chunkStarts[first]);
    for (let chunk = first; chunk < end; chunk++) {
      for (let i = chunkStarts[chunk]; i < chunkStarts[chunk + 1]; i++) chunkOf[chunkTriangles[i]] = chunk;
    }
    return { first, end, chunkOf };
  }

  /**
   * Sets the camera, or gives false where the matrix is not a camera's or the screen has no pixels. `isLeftHanded` is
   * what the renderer takes the world to be, where the matrix may say otherwise.
   */
  aim(viewProjection: Mat4Like, target: CullScreen, isLeftHanded?: boolean): boolean {
    const { kernel, screen } = this;
    if (!screen.update(viewProjection, target, kernel.floats)) return false;
    if (!this.drawsOccluders) kernel.floats[layout.WORTH_FACTOR >> 2] = kernel.floats[layout.WORTH >> 2] = 0;
    kernel.ints[layout.FRONTS_CLOCKWISE >> 2] = +(isLeftHanded ?? screen.isLeftHanded);
    const bytes = (screen.tileCount + 4) * layout.TILE_BYTES;
    if (bytes > this.tileBytes) {
      if (this.tiles) kernel.release(this.tiles, this.tileBytes);
      this.tiles = kernel.take((this.tileBytes = bytes));
    }
    screen.boundNearPlane(this.nearBox);
    frustumFromMat4(screen.matrix, this.frustum, target.depthRange);
    return true;
  }

  /** Finds what the camera sees. With `narrows`, only what the bake also lets it see. */
  cull(narrows: boolean): void {
    const { kernel, tree, seen, view } = this;
    this.narrowing = narrows ? view : null;
    view?.update(narrows ? this.readBox(this.nearBox) : null, this.frustum);
    tree.refresh();
    kernel.calls.startFrame(++this.frame, this.tiles, this.visits, this.chunks);
    tree.addToFrame();
    let count = 0;
    for (let at = kernel.calls.finishFrame(); at !== 0; at = kernel.ints[(at + layout.OBJECT_NEXT_SEEN) >> 2]) {
      const object = this.objects[this.numberOf(at)] as StageObject<Owner>;
      if (narrows && view) {
        if (!object.baked) object.measure(probe);
        if (!(object.baked ? seesChunks(view, object.baked) : view.isBoxVisible(this.readBox(probe)))) continue;
      }
      object.seenFrame = this.frame;
      seen[count++] = object;
    }
    // Else the list would keep removed objects, and so their meshes, alive.
    for (let i = count; i < this.seenCount; i++) seen[i] = null as never;
    this.seenCount = count;
  }

  private readBox(sides: Float64Array): BoxLike {
    readVec3(sides, 0, this.box.min);
    readVec3(sides, 3, this.box.max);
    return this.box;
  }

  isBoxVisible(box: BoxLike): boolean {
    setProbe(box);
    return this.isProbeOpen() && this.narrowing?.isBoxVisible(box) !== false;
  }

  isLightVisible(light: LightLike): boolean {
    if (!('position' in light)) return true;
    probeLight(light);
    return this.isProbeOpen() && this.view?.isLightVisible(light) !== false;
  }

  isShadowVisible(light: LightLike, caster: BoxLike): boolean {
    if (this.frame === 0) return true;
    if (this.view?.isShadowVisible(light, caster) === false) return false;
    if (this.boundsFrame !== this.frame) this.tree.measure(this.bounds);
    this.boundsFrame = this.frame;
    if (!(this.bounds[0] <= this.bounds[3])) return true;
    if (!aimShadow(light, caster, this.bounds)) return false;
    for (let step = 0; step <= SHADOW_STEPS; step++) if (probeShadow(step) && this.isProbeOpen()) return true;
    return false;
  }

  private isProbeOpen(): boolean {
    if (this.frame === 0) return true;
    const { floats, calls } = this.kernel;
    for (let axis = 0; axis < 3; axis++) {
      floats[((layout.PROBE + layout.NODE_MIN) >> 2) + axis] = Math.max(probe[axis], -FARTHEST);
      floats[((layout.PROBE + layout.NODE_MAX) >> 2) + axis] = Math.min(probe[axis + 3], FARTHEST);
    }
    return calls.testProbe() !== 0;
  }

  /** The nearness behind which all is hidden, at a place on the screen from (0, 0) at the bottom left to (1, 1). */
  nearnessAt(u: number, v: number): number {
    const { width, height, slant } = this.screen;
    const x = Math.floor(u * width);
    const nearness = this.kernel.calls.nearnessAt(x, Math.floor(v * (height - slant * width) + slant * x));
    return nearness > this.kernel.floats[layout.FARTHEST_SHOWING >> 2] ? nearness : 0;
  }
}

function seesChunks(view: PvsView, { first, end }: BakedChunks): boolean {
  for (let chunk = first; chunk < end; chunk++) if (view.isChunkVisible(chunk)) return true;
  return false;
}
