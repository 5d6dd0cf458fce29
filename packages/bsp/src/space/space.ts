import { ALL_LAYERS, treeOf, type Bsp, type Tree } from '../bsp';
import type { HeightGround } from '../world/height-ground';
import type { Level, QueryFilter } from '../world/world';
import { BoxTree } from './box-tree';
import { LOOSE, type Obstacle } from './obstacle';

/** What a world holds, in the form that queries search. */
export class Space {
  readonly tree: Tree;
  /** Parts, doors and platforms. */
  readonly meshes = new BoxTree<Obstacle>(false);
  /** Bodies with a shape, and characters. */
  readonly shapes = new BoxTree<Obstacle>(true);
  ground: HeightGround | undefined = undefined;
  /** Counts what the user has added, removed and placed, so that a move can tell whether its listener did any of that. */
  changes = 0;

  constructor(readonly level: Bsp) {
    this.tree = treeOf(level);
  }
}

/** The space of a world, and nothing for a BSP. */
export function spaceOf(level: Level): Space | undefined {
  return (level as { space?: Space }).space;
}

export const NO_IDS: readonly number[] = /* @__PURE__ */ Object.freeze([]);

/** Where one query looks, and what it meets there. */
export class Scope {
  tree = undefined as unknown as Tree;
  space: Space | undefined = undefined;
  mask = ALL_LAYERS;
  ignored: object | undefined = undefined;
  /** The character that asks. The bodies that stand for it are not met. */
  character: object | undefined = undefined;
  /** The ids of doors that have closed over the one who asks. */
  passed = NO_IDS;
  meetsCharacters = false;
  meetsGround = true;
  /** Nothing less firm than this is met. */
  softest = LOOSE;
  /** Where this is set, nothing else is met, not even the level. */
  only: Obstacle | undefined = undefined;

  enter(level: Level, filter: number | QueryFilter | undefined): void {
    const space = spaceOf(level);
    if (space) this.enterSpace(space);
    else {
      this.tree = treeOf(level as Bsp);
      this.space = this.only = undefined;
    }
    if (typeof filter !== 'object') {
      this.mask = filter ?? ALL_LAYERS;
      return;
    }
    this.mask = filter.mask ?? ALL_LAYERS;
    this.ignored = filter.ignore;
    this.meetsCharacters = filter.characters === true;
  }

  enterSpace(space: Space): void {
    this.space = space;
    this.tree = space.tree;
    this.mask = ALL_LAYERS;
    this.ignored = this.character = this.only = undefined;
    this.passed = NO_IDS;
    this.meetsCharacters = false;
    this.meetsGround = true;
    this.softest = LOOSE;
  }

  /** The layers have been tested already, by the search that found it. */
  meets(obstacle: Obstacle): boolean {
    if (obstacle === this.ignored || obstacle.firmness > this.softest) return false;
    if (obstacle.character !== undefined && obstacle.character === this.character) return false;
    if (obstacle.isCharacter) return this.meetsCharacters;
    return this.passed.length === 0 || !this.passed.includes(obstacle.id);
  }

  /** The ground, if there is one and it is met. */
  get ground(): HeightGround | undefined {
    const ground = this.space?.ground;
    return ground && this.meetsGround && (this.mask & (1 << (ground.layer ?? 0))) !== 0 ? ground : undefined;
  }
}
