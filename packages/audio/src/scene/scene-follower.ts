// Keeps acoustics in step with a renderer's meshes. What stands still is baked into the level, and the rest are bodies.
// A baked mesh that changes has its triangles switched off at once and becomes a body, and the level is baked again in the
// background, so that paths are found through where it stood. A body that comes to rest for good is baked in.
//
// Nothing listens to the scene. It is read when acoustics is next used, so there is nothing to dispose of. Bodies are
// read every time, and the still meshes in turns, since reading thousands would cost more than all the rest of an update.
import { transformMesh } from '@engine/math';
import { MOVED, POSED, RESHAPED, RESTYLED, type PlacedMesh } from '@engine/scene-reader/common';
import type { AcousticMesh } from '../acoustics/acoustics';
import type { BakedLevel } from '../acoustics/bake/bake-level';
import type { LevelAcoustics } from '../acoustics/level-acoustics';
import { MovingBody } from '../acoustics/moving-body';
import { removeTriangles, type TriangleTree } from '../acoustics/rays/triangle-tree';
import { readShape } from './mesh-shape';
import type { SceneAdapter } from './scene-adapter';

/** How many still meshes are read each time. */
const TURN = 64;
/** Every this many reads, meshes that were added or removed are looked for, and a bake is considered. */
const REVIEW_EVERY = 20;
/** A body is at rest after this many reads with no change. */
const AT_REST = 60;
/** What is smaller than this many metres hides nothing by itself, and what is larger is part of the level. */
const SMALL = 0.6;
const LARGE = 8;
/** This many small meshes together may be a wall, and with this many bodies even resting doors are baked. */
const MANY_SMALL = 16;
const MANY_BODIES = 64;
/** More copies of one mesh than this are a crowd or a cloud, and are left out while they move. */
const MOST_COPIES = 256;
/** A body of up to this many triangles follows every change of its shape. A larger one waits until it rests. */
const QUICK_TRIANGLES = 500;

class Entry<Mesh> {
  drawn: PlacedMesh<Mesh>;
  /** Whether the caller said that it moves. */
  isMoving = false;
  /** Whether it blocks sound now, and with what. */
  isBlocking = false;
  shape: AcousticMesh[] = [];
  /** Its run of the level's triangles, while it is baked. */
  baked: { first: number; count: number } | undefined;
  bodies: MovingBody[] = [];
  tree: TriangleTree | undefined;
  isTreeStale = false;
  /** How many times it has changed, and the read that last saw it change. */
  changeCount = 0;
  changedAt = 0;
  listedAt = 0;

  constructor(drawn: PlacedMesh<Mesh>) {
    this.drawn = drawn;
  }

  get triangleCount(): number {
    return this.shape.reduce((sum, { indices, positions }) => sum + (indices?.length ?? positions.length / 3) / 3, 0);
  }
}

/** The meshes of one bake, and what each was like then. */
export interface Snapshot {
  meshes: AcousticMesh[];
  runs: { entry: Entry<unknown>; changeCount: number; first: number; count: number }[];
}

export class SceneFollower<Mesh extends object> {
  #adapter: SceneAdapter<Mesh>;
  #metres: number;
  #acoustics: LevelAcoustics | undefined;
  #entries = new Map<Mesh, Entry<Mesh>>();
  /** Those that are read every time, and those that take turns. */
  #active: Entry<Mesh>[] = [];
  #still: Entry<Mesh>[] = [];
  #nextStill = 0;
  #reads = 0;
  /** Where nothing that was given is shown, it is a collision mesh, and counts though it is hidden. */
  #countsHidden: boolean;
  /** How much has left the bake since it was made. Each small mesh counts for 1. */
  #removed = 0;
  #isBaking = false;
  #box = new Float64Array(6);

  constructor(adapter: SceneAdapter<Mesh>, metres: number) {
    this.#adapter = adapter;
    this.#metres = metres;
    adapter.beginFrame();
    this.#countsHidden = !adapter.listMeshes().some((mesh) => adapter.read(mesh).isShown);
    this.#list();
  }

  /** Copies the meshes that are to be baked: all that do not move at first, and later those that have come to rest. */
  takeSnapshot(): Snapshot {
    const snapshot: Snapshot = { meshes: [], runs: [] };
    const isCrowded = this.#countBodies() > MANY_BODIES;
    let first = 0;
    for (const entry of this.#entries.values()) {
      const isWanted = this.#acoustics ? entry.baked || this.#hasSettled(entry, isCrowded) : !entry.isMoving;
      if (!isWanted || !entry.isBlocking) continue;
      const { copyCount, matrices } = entry.drawn;
      for (let copy = 0; copy < copyCount; copy++) {
        const matrix = matrices.subarray(16 * copy, 16 * copy + 16);
        for (const part of entry.shape) snapshot.meshes.push({ ...part, ...transformMesh(matrix, part) });
      }
      const count = copyCount * entry.triangleCount;
      snapshot.runs.push({ entry, changeCount: entry.changeCount, first, count });
      first += count;
    }
    this.#removed = 0;
    return snapshot;
  }

  /** `acoustics` has just taken on the bake of `snapshot`. */
  adopt(acoustics: LevelAcoustics, snapshot: Snapshot): void {
    this.#acoustics = acoustics;
    for (const entry of this.#entries.values()) entry.baked = undefined;
    for (const { entry, changeCount, first, count } of snapshot.runs) {
      entry.baked = { first, count };
      if (entry.changeCount !== changeCount) this.#unbake(entry as Entry<Mesh>);
    }
    for (const entry of this.#entries.values()) this.#placeBodies(entry);
    this.#sort();
  }

  update(): void {
    const adapter = this.#adapter;
    const still = this.#still;
    this.#reads++;
    adapter.beginFrame();
    for (let i = 0; i < this.#active.length; i++) this.#read(this.#active[i]);
    let anyWoke = false;
    for (let i = 0; i < Math.min(TURN, still.length); i++) {
      anyWoke = this.#read(still[(this.#nextStill = (this.#nextStill + 1) % still.length)]) || anyWoke;
    }
    // Listing a large scene is spread as thin as reading it is.
    if (this.#reads % Math.max(REVIEW_EVERY, Math.ceil(still.length / TURN)) === 0) {
      this.#list();
      if (!this.#isBaking && this.#needsBake()) void this.#bake();
    } else if (anyWoke) {
      this.#sort();
    }
  }

  stop(): void {
    for (const entry of this.#entries.values()) for (const body of entry.bodies) body.remove();
    this.#entries.clear();
    this.#acoustics = undefined;
    this.#sort();
  }

  #list(): void {
    const adapter = this.#adapter;
    const moving = new Set(adapter.listMoving());
    for (const mesh of [...adapter.listMeshes(), ...moving]) {
      let entry = this.#entries.get(mesh);
      if (!entry) {
        this.#entries.set(mesh, (entry = new Entry(adapter.read(mesh))));
        entry.isMoving = moving.has(mesh);
        entry.changedAt = this.#reads;
        entry.shape = readShape(adapter, entry.drawn);
        entry.isBlocking = this.#isBlocking(entry);
        this.#placeBodies(entry);
      }
      entry.listedAt = this.#reads;
    }
    for (const [mesh, entry] of this.#entries) {
      if (entry.listedAt === this.#reads) continue;
      this.#entries.delete(mesh);
      entry.isBlocking = false;
      this.#noteChange(entry);
    }
    this.#sort();
  }

  #sort(): void {
    const entries = [...this.#entries.values()];
    const isActive = (entry: Entry<Mesh>): boolean =>
      entry.isMoving || entry.bodies.length > 0 || (entry.changeCount > 0 && !entry.baked && !this.#isSmall(entry));
    this.#active = entries.filter(isActive);
    this.#still = entries.filter((entry) => !isActive(entry));
  }

  #isBlocking({ drawn, shape }: Entry<Mesh>): boolean {
    return shape.length > 0 && (drawn.isShown || this.#countsHidden) && this.#adapter.isPresent(drawn.mesh);
  }

  /** Returns whether it now needs reading every time. */
  #read(entry: Entry<Mesh>): boolean {
    const { changes } = this.#adapter.read(entry.drawn.mesh);
    let isReshaped = (changes & (RESHAPED | POSED)) !== 0 && entry.shape.length > 0;
    if (changes & (RESHAPED | RESTYLED) || isReshaped) {
      const before = describe(entry.shape);
      entry.shape = readShape(this.#adapter, entry.drawn);
      isReshaped ||= describe(entry.shape) !== before;
    }
    const wasBlocking = entry.isBlocking;
    entry.isBlocking = this.#isBlocking(entry);
    entry.isTreeStale ||= isReshaped;
    if (entry.isBlocking !== wasBlocking || (wasBlocking && (isReshaped || changes & MOVED))) {
      this.#noteChange(entry);
      return !this.#isSmall(entry);
    }
    if (entry.isTreeStale && entry.bodies.length > 0 && this.#isAtRest(entry)) this.#placeBodies(entry);
    return false;
  }

  #noteChange(entry: Entry<Mesh>): void {
    // A mesh that is new may be put in its place once. One that was baked and then changed is likely a door.
    entry.changeCount += entry.baked ? 2 : 1;
    entry.changedAt = this.#reads;
    this.#unbake(entry);
    this.#placeBodies(entry);
  }

  #unbake(entry: Entry<Mesh>): void {
    const model = this.#acoustics?.model;
    if (!model || !entry.baked) return;
    removeTriangles(model.obstacles.level, entry.baked.first, entry.baked.count);
    model.changes.addEverywhere();
    entry.baked = undefined;
    this.#removed += this.#isSmall(entry) ? entry.drawn.copyCount : MANY_SMALL;
  }

  #placeBodies(entry: Entry<Mesh>): void {
    const acoustics = this.#acoustics;
    if (!acoustics) return;
    const { bodies, drawn } = entry;
    const isBody = entry.isBlocking && !entry.baked && drawn.copyCount <= MOST_COPIES && !this.#isSmall(entry);
    const mayRebuild = entry.isTreeStale && (entry.triangleCount <= QUICK_TRIANGLES || this.#isAtRest(entry));
    const needsTree = isBody && (!entry.tree || mayRebuild);
    while (bodies.length > (isBody && !needsTree ? drawn.copyCount : 0)) bodies.pop()?.remove();
    if (needsTree) {
      entry.tree = acoustics.baker.buildTree(entry.shape);
      entry.isTreeStale = false;
    }
    for (let copy = 0; isBody && copy < drawn.copyCount; copy++) {
      const matrix = copy === 0 ? drawn.matrices : drawn.matrices.subarray(16 * copy);
      bodies[copy] ??= new MovingBody(acoustics.model, entry.tree as TriangleTree);
      // A mesh that has gone to NaN stays where it last was, as a sound does.
      let sum = 0;
      for (let i = 0; i < 16; i++) sum += matrix[i];
      if (Number.isFinite(sum)) bodies[copy].setMatrix(matrix);
    }
  }

  /** The longest side of the box round its first copy, in metres. */
  #sizeOf({ drawn }: Entry<Mesh>): number {
    const box = this.#box;
    if (drawn.copyCount === 0) return 0;
    drawn.boundCopy(0, box);
    return this.#metres * Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  }

  #isSmall(entry: Entry<Mesh>): boolean {
    return !entry.isMoving && this.#sizeOf(entry) < SMALL;
  }

  #isAtRest(entry: Entry<Mesh>): boolean {
    return this.#reads - entry.changedAt >= AT_REST;
  }

  #countBodies(): number {
    return this.#active.reduce((sum, entry) => sum + entry.bodies.length, 0);
  }

  #hasSettled(entry: Entry<Mesh>, isCrowded: boolean): boolean {
    if (entry.isMoving || entry.baked || !entry.isBlocking || !this.#isAtRest(entry)) return false;
    const size = this.#sizeOf(entry);
    const isDoor = entry.changeCount > 1 && size < LARGE && entry.bodies.length > 0 && !isCrowded;
    return Number.isFinite(size) && !isDoor;
  }

  #needsBake(): boolean {
    const isCrowded = this.#countBodies() > MANY_BODIES;
    let weight = this.#removed;
    for (const entry of this.#entries.values()) {
      if (this.#hasSettled(entry, isCrowded)) weight += this.#isSmall(entry) ? entry.drawn.copyCount : MANY_SMALL;
    }
    return weight >= MANY_SMALL;
  }

  async #bake(): Promise<void> {
    const acoustics = this.#acoustics as LevelAcoustics;
    this.#isBaking = true;
    let snapshot: Snapshot;
    let level: BakedLevel;
    try {
      snapshot = this.takeSnapshot();
      level = await acoustics.baker.bake(snapshot.meshes, {});
    } catch (error) {
      // Nobody awaits this. `#isBaking` stays set, since another try would fail in the same way.
      console.warn(`createAcoustics: the level changed, and could not be prepared again. ${error}`);
      return;
    }
    this.#isBaking = false;
    if (!this.#acoustics) return;
    acoustics.useLevel(level);
    this.adopt(acoustics, snapshot);
  }
}

function describe(shape: AcousticMesh[]): string {
  return JSON.stringify(shape.map(({ indices, acousticMaterial }) => [indices?.length, acousticMaterial]));
}
