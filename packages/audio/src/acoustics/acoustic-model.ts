import type { BakedLevel } from './bake/bake-level';
import type { AcousticMaterial } from './materials';
import { PathFinder } from './paths/path-finder';
import type { ChangeLog } from './rays/change-log';
import { Obstacles } from './rays/obstacles';
import { RoomMeter } from './rooms/room-meter';

/** No path is looked for that is longer than this many times the straight line, plus this many metres. */
const LONGEST_SHARE = 3;
const LONGEST_EXTRA = 60;

export function longestPath(straight: number): number {
  return LONGEST_SHARE * straight + LONGEST_EXTRA;
}

/** A level and its bodies in metres, with the tools that query them. Direct questions and every mixer share one. */
export class AcousticModel {
  /** Metres in one unit of the caller's world. */
  readonly metres: number;
  readonly obstacles: Obstacles;
  readonly paths: PathFinder;
  readonly rooms: RoomMeter;
  readonly changes: ChangeLog;
  /** Called before each frame and each direct question, to bring a renderer's meshes up to date. */
  beforeQuery: (() => void) | undefined;

  constructor(level: BakedLevel, materials: readonly AcousticMaterial[], metres: number) {
    this.metres = metres;
    this.obstacles = new Obstacles(level.tree, materials);
    this.changes = this.obstacles.changes;
    this.paths = new PathFinder(this.obstacles, level.graph);
    this.rooms = new RoomMeter(this.obstacles);
  }

  setLevel(level: BakedLevel): void {
    this.obstacles.level = this.obstacles.hit.tree = level.tree;
    this.paths.graph = level.graph;
    this.changes.addEverywhere();
  }
}
