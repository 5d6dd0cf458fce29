import type { BoxLike, IndexedMesh, MeshLike, QuatLike, Vec3Like } from '@engine/math';
import type { SandMaterial, SandMaterialName } from './material';

/** What a span is made of. `sand` stands for snow, mud and every other material of the field too. */
export type SpanMaterial = 'sand' | 'rock' | 'body';

/** A stretch of one column. */
export interface SandSpan {
  /** Its lowest y. */
  bottom: number;
  /** Its highest y. */
  top: number;
  /** What it is made of. */
  material: SpanMaterial;
  /** The body that it is part of, if any. */
  body?: ReadonlySandBody;
  /** For sand in a field of several layers, its place in `sand.layers`. */
  layer?: number;
}

/** One of the materials that a field is made of. Its values are kept up to date. */
export interface SandLayer {
  /** The name that it was given, or that of its preset. */
  readonly name: string;
  /** How deep it lay on level ground when the field was made. */
  readonly depth: number;
  /** How it behaves. */
  readonly material: Readonly<SandMaterial>;
  /** All of it, carried and falling included, in kilograms. Only pouring, digging, importing and refilling change it. */
  readonly mass: number;
  /** How much of that mass refilling has added. It is negative where refilling has taken more away. */
  readonly refilledMass: number;
}

/** Who walks on the sand. */
export interface SandWalkerOptions {
  /** In kilograms. @defaultValue 70 */
  mass?: number;
  /** The area of one sole, in square metres. @defaultValue 0.03 */
  footArea?: number;
  /** The feet, read again at each question. With it, a bridge or a tunnel's roof overhead does not count as ground. */
  position?: Vec3Like;
  /** Whatever starts more than this many metres above `position` is overhead. @defaultValue 0.5 */
  stepHeight?: number;
}

/** The ground as one walker feels it. `@engine/bsp` takes it as a world's `ground`. */
export interface SandGround {
  /** The y of a foot that has sunk as far as its weight says. It is -Infinity where the field has no ground. */
  heightAt(x: number, z: number): number;
}

/** How to dig. */
export interface SandDigOptions {
  /** With false, what lies above the hole comes down even where it could stand as a roof. @defaultValue true */
  roof?: boolean;
}

/** What to undo or redo. */
export interface SandUndoOptions {
  /** Also restores the materials, brings back removed bodies and takes out newer ones. @defaultValue false */
  everything?: boolean;
}

/** How to save. */
export interface SandSaveOptions {
  /** Anything of yours that JSON can hold. The loaded field has it as `userData`. */
  userData?: unknown;
}

/** A rectangle of cells. */
export interface SandRegion {
  /** Its first cell along X. */
  column: number;
  /** Its first cell along Z. */
  row: number;
  /** Its cells along X. */
  columns: number;
  /** Its cells along Z. */
  rows: number;
}

/** Gathers the parts of a field that change. */
export interface SandWatcher {
  /** The tiles of 16 × 16 cells that changed since the last call, or since the watcher was made. */
  take(): SandRegion[];
  /** Ends the watching. */
  stop(): void;
}

/** What the last step cost. */
export interface SandStats {
  /** The whole step. */
  readonly stepMs: number;
  /** Moving bodies, and the sand that they displace and carry. */
  readonly bodiesMs: number;
  /** Flying the falling sand. */
  readonly fallingMs: number;
  /** Erosion. */
  readonly erosionMs: number;
  /** The erosion sweeps that ran. */
  readonly sweeps: number;
  /** The most tiles that one sweep looked at. */
  readonly awakeTiles: number;
  /** The memory that holds the columns now. */
  readonly memoryBytes: number;
}

/** Where a mesh is put. */
export interface SandPlacement {
  /** Where the mesh's origin goes. @defaultValue (0, 0, 0) */
  position?: Vec3Like;
  /** Its rotation about that origin. @defaultValue none */
  rotation?: QuatLike;
}

/** How to add a body. */
export interface SandBodyOptions extends SandPlacement {
  /** A label that is saved with it, to find it by after loading. @defaultValue '' */
  name?: string;
}

/** How to add rock. */
export interface SandRockOptions extends SandPlacement {
  /** Deletes the sand in the rock's way, which otherwise heaps up round it. @defaultValue false */
  replace?: boolean;
}

/** How to pour. */
export interface SandPourOptions {
  /** The radius of the stream, in metres. @defaultValue that of a ball of the poured volume */
  radius?: number;
  /** Throws the sand, at up to 1000 metres a second. @defaultValue none */
  velocity?: Vec3Like;
  /** The layer to pour, by its name or number. @defaultValue the one that the field has on top */
  layer?: number | string;
}

/** How to step. */
export interface SandStepOptions {
  /** Cuts erosion short once the step has taken this long. The result then depends on the clock. @defaultValue Infinity */
  budgetMs?: number;
}

/** How a body bears on the sand. */
export interface SandContact {
  /** The area that touches, seen from above, in square metres. */
  area: number;
  /** The furthest that it has pressed the sand down, in metres. */
  sinkage: number;
  /** The load, in newtons, that the sand bears before it yields further, by Bekker's law. */
  force: number;
  /** The centre of that pressure. */
  centre: Vec3Like;
}

/** What a physics engine knows of a body. */
export interface SandMotion {
  /** In kilograms. */
  mass: number;
  /** Of the centre of mass, in metres a second. */
  velocity: Vec3Like;
  /** In radians a second, about the world's axes. Leave it out for a body that cannot turn. */
  angularVelocity?: Vec3Like;
  /** The moments of inertia about the body's own axes. @defaultValue those of its mesh, as an even solid */
  inertia?: Vec3Like;
  /** In the world. @defaultValue the body's position */
  centreOfMass?: Vec3Like;
  /** What all other forces add to its velocity in a second. @defaultValue the field's gravity, downwards */
  acceleration?: Vec3Like;
}

/** What the sand does to a body over one step. */
export interface SandReaction {
  /** In newtons, at the centre of mass. */
  force: Vec3Like;
  /** In newton metres. */
  torque: Vec3Like;
}

/** Where a ray met a span. */
export interface SandHit {
  /** Metres along the ray. It is 0 where the ray starts inside a span. */
  distance: number;
  /** The point there. */
  point: Vec3Like;
  /** The slope's normal near the top of a span, and the cell's face elsewhere. */
  normal: Vec3Like;
  /** What the span is made of. The bed is rock. */
  material: SpanMaterial;
  /** The body that it is part of, if any. */
  body: ReadonlySandBody | undefined;
}

/** What a ray can hit. */
export interface SandRayOptions {
  /** With false, it passes through bodies, though not the sand on them. @defaultValue true */
  bodies?: boolean;
}

/** Which erosion kernel runs. Both give the same bits. */
export type SandKernel = 'wasm' | 'js';

/** What can be asked of a body. */
export interface ReadonlySandBody {
  /** A number that no other body of the field has had. */
  readonly id: number;
  /** The name that it was given. */
  readonly name: string;
  /** Its triangles, about its own origin. Do not change them. */
  readonly mesh: IndexedMesh;
  /** Where it is now. The object is kept up to date. */
  readonly position: Readonly<Vec3Like>;
  /** Its rotation now. The object is kept up to date. */
  readonly rotation: Readonly<QuatLike>;
  /** Whether its last move stopped short, against sand with nowhere to go. */
  readonly blocked: boolean;
  /** The sand that lies on it, in cubic metres. */
  readonly carriedVolume: number;
  /** The same for each of the field's layers. */
  readonly carriedByLayer: readonly number[];
  /** How it bears on the sand. The result is reused by the next call. */
  contact(): SandContact;
  /**
   * The force and torque that the sand puts on it over the next `dt` seconds, for a physics engine to apply. The sand
   * yields up to Bekker's pressure and never springs back. The result is reused by the next call.
   */
  reaction(motion: SandMotion, dt: number): SandReaction;
}

/** A mesh that pushes, scoops and carries sand. You move it; rock and other bodies do not stop it. */
export interface SandBody extends ReadonlySandBody {
  /** Sweeps it to a pose over the next step. With no rotation, it keeps the last one given. */
  moveTo(position: Vec3Like, rotation?: QuatLike | null): void;
  /** Puts it at a pose at once. It leaves no trail, and its load falls. */
  teleport(position: Vec3Like, rotation?: QuatLike | null): void;
  /** Takes it out of the field. Its load falls. */
  remove(): void;
}

/** What can be asked of a field. */
export interface ReadonlySand {
  /** Cells along X. */
  readonly columns: number;
  /** Cells along Z. */
  readonly rows: number;
  /** The width of a cell, in metres. */
  readonly cellSize: number;
  /** The corner of the bed that the field starts from. */
  readonly origin: Readonly<Vec3Like>;
  /** From the bed to the surface of untouched sand. */
  readonly bounds: Readonly<BoxLike>;
  /** What the field is made of, or the layer that it has on top. */
  readonly material: Readonly<SandMaterial>;
  /** Its layers, the lowest first. A field of one material has one. */
  readonly layers: readonly SandLayer[];
  /** How fast tracks and heaps are levelled, in metres a second. */
  readonly refillRate: number;
  /** In a loaded field, what `save` was given. */
  readonly userData: unknown;
  /** All sand, carried and falling included, in cubic metres. It shrinks where the material compacts. */
  readonly volume: number;
  /** All sand, in kilograms. Nothing but pouring, digging and the like changes it. */
  readonly mass: number;
  /** Whether nothing moves, slides or falls. Refilling goes on even then. */
  readonly resting: boolean;
  /** How many clumps of sand are in the air. */
  readonly fallingCount: number;
  /** The bodies, oldest first. */
  readonly bodies: readonly ReadonlySandBody[];
  /** What the last step cost. */
  readonly stats: SandStats;
  /**
   * The top of the highest sand in the cell at (x, z), counting only spans that start at or under `below`. Where there
   * is none, or outside the field, it is the top of the ground: the bed, or rock that stands on it.
   */
  heightAt(x: number, z: number, below?: number): number;
  /**
   * The height of the ground at (x, z), blended smoothly between cells. Bodies and the sand on them do not count, nor
   * does what starts above `below`. It is -Infinity beside the field, and over a hole in its ground.
   */
  groundAt(x: number, z: number, below?: number): number;
  /** Like `groundAt`, for feet that sink in under a weight. Stand a character on this, and it leaves prints. */
  groundFor(options?: SandWalkerOptions): SandGround;
  /** The layer that the sand at a point belongs to, if there is sand. */
  layerAt(point: Vec3Like): SandLayer | undefined;
  /** What is at a point. Under the bed is rock, and beside the field is air. */
  materialAt(point: Vec3Like): SpanMaterial | 'air';
  /** The spans of the cell at (x, z), bottom up. */
  spansAt(x: number, z: number): SandSpan[];
  /** Finds the first span on a ray, and says whether there is one. A miss leaves `hit` alone. */
  raycast(origin: Vec3Like, direction: Vec3Like, maxDistance: number, hit: SandHit, options?: SandRayOptions): boolean;
  /** `heightAt` for each cell of a region, row after row. The region is the whole field unless given. */
  exportHeights(region?: SandRegion): Float32Array;
  /** x, y, z and volume of each clump in the air. */
  exportFalling(): Float32Array;
  /** Starts gathering the regions that change, for a renderer or a collider. */
  watch(): SandWatcher;
  /** Everything, with rock, bodies and falling sand, for `loadSand`. */
  save(options?: SandSaveOptions): Uint8Array<ArrayBuffer>;
  /** Sixteen hex digits of the sand, rock and bodies. The same calls give the same hash on every platform. */
  hash(): string;
}

/** A field of sand. */
export interface Sand extends ReadonlySand {
  /** The bodies, oldest first. */
  readonly bodies: readonly SandBody[];
  /** The erosion kernel in use. */
  readonly kernel: SandKernel;
  /** Whether `undo` has a checkpoint to go back to. */
  readonly canUndo: boolean;
  /** Whether `redo` has an undo to take back. */
  readonly canRedo: boolean;
  /** Moves the bodies, then lets sand fall and slide for `dt` seconds, up to 60. At rest it does no work. */
  step(dt: number, options?: SandStepOptions): void;
  /** Steps until all is at rest. */
  settle(): void;
  /** Takes a preset, or changes some properties, for a layer given by name or number or else the one on top. */
  setMaterial(material: SandMaterialName | Partial<SandMaterial>, layer?: number | string): void;
  /** Sets how fast snowfall or wind levels tracks and heaps. A place that is level again costs no memory. */
  setRefillRate(metresPerSecond: number): void;
  /** Lets sand fall from a point, and gives the cubic metres added: none where the point is not over the field. */
  pour(at: Vec3Like, cubicMetres: number, options?: SandPourOptions): number;
  /** Removes the sand inside a ball, and gives its cubic metres when loose. Firm, cohesive sand above it stays as a roof. */
  dig(centre: Vec3Like, radius: number, options?: SandDigOptions): number;
  /** Leaves a print of a mesh's underside, and adds no body. It is the cheapest way to make a footprint. */
  press(mesh: MeshLike, options?: SandPlacement): void;
  /** Evens out the surface inside a ball, with a `strength` from 0 to 1 that is 0.5 unless given. No sand is lost. */
  smooth(centre: Vec3Like, radius: number, strength?: number): void;
  /** Throws sand from a bowl onto its rim. The bowl is a third of its radius deep unless told. No sand is lost. */
  crater(centre: Vec3Like, radius: number, depth?: number): void;
  /** Adds a mesh that moves. Sand in its way is pushed aside. */
  addBody(mesh: MeshLike, options?: SandBodyOptions): SandBody;
  /** Adds a mesh that never moves. Sand can lie on it and under it. */
  addRock(mesh: MeshLike, options?: SandRockOptions): void;
  /** Replaces a region's sand, so that its surface is at these y values. Gaps in rock under the surface fill up too. */
  importHeights(heights: ArrayLike<number>, region?: SandRegion): void;
  /** Marks the state that `undo` goes back to. The last 64 are kept, and share the tiles that they have in common. */
  checkpoint(): void;
  /** Puts sand, rock and the bodies' poses back as at the last checkpoint, and says whether there was one. */
  undo(options?: SandUndoOptions): boolean;
  /** Takes back an `undo`, and says whether there was one. */
  redo(options?: SandUndoOptions): boolean;
}
