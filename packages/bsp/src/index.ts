export { ALL_LAYERS, MAX_TRIANGLES, readTriangle, type Bsp } from './bsp';
export { buildBsp } from './build/build-bsp';
export { buildBspInWorker, type BspWorkerOptions } from './build/build-bsp-in-worker';
export type { BspOptions } from './build/read-source';
export {
  copyCharacter,
  createCharacter,
  type Character,
  type CharacterOptions,
  type CharacterSettings,
} from './character/character';
export { freeCharacter } from './character/free-character';
export { hasRoomToStand } from './character/has-room';
export { createMover, type Mover, type MoverOptions, type MoverState } from './character/mover';
export { moveCharacter } from './character/move-character';
export { loadBsp, saveBsp, type LoadBspOptions, type SaveBspOptions } from './file/bsp-file';
export { createHit, type Hit } from './hit';
export { findSpawns, type Spawn, type SpawnOptions } from './places/find-spawns';
export { findStandingPlaces, type StandingPlacesOptions } from './places/find-standing-places';
export { closestPoint } from './query/closest-point';
export { clipDecal, type Decal, type DecalOptions } from './query/decal';
export { trianglesInBox, trianglesInShape, type TriangleOwners } from './query/find-triangles';
export { overlapShape, overlapSphere, sweepShape, sweepSphere } from './query/sweep';
export { isSegmentBlocked, raycast, raycastAny } from './ray/raycast';
export { raycastAll } from './ray/raycast-all';
export { raycastBatch, type RayBatch, type RayBatchResults } from './ray/raycast-batch';
export { createHullShape, type HullShape } from './shape/hull-shape';
export type { BoxShape, CapsuleShape, ConvexShape, Shape, SphereShape } from './shape/shape';
export { airOf, isSolid } from './solid/is-solid';
export {
  validateMesh,
  type Finding,
  type FlawKind,
  type MeshReport,
  type ValidateOptions,
} from './validate/validate-mesh';
export type { Body, BodyOptions, CharacterBodyOptions, Part, PartOptions } from './world/body';
export { flattenWorld } from './world/flatten-world';
export type { HeightGround } from './world/height-ground';
export { createWorld, loadWorld } from './world/create-world';
export { createWorldHit } from './world/world';
export type {
  Collision,
  Crush,
  Filter,
  Level,
  PlaceOptions,
  QueryFilter,
  SaveWorldOptions,
  World,
  WorldHit,
  WorldOptions,
} from './world/world';
export type { LoadWorldOptions } from './world/world-file';
export { forEachLeaf, measureBsp, type BspStats, type LeafInfo } from './validate/inspect';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
