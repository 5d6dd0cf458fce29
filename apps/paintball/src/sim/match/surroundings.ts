import { Turf } from '../paint/turf';
import type { MatchArena } from './match-arena';
import { MovingParts } from './moving-parts';
import type { Mode } from './rules';

/** What a player's own tick depends on, besides the player and the input. A page that predicts keeps its own. */
export class Surroundings {
  readonly turf: Turf;
  readonly parts: MovingParts;

  constructor(
    readonly arena: MatchArena,
    readonly mode: Mode,
    readonly seed: number,
  ) {
    this.turf = new Turf(arena);
    this.parts = new MovingParts(arena.bsp, arena.movingParts);
  }
}
