import { addScaledVec3 } from '@engine/math';
import { followCarrier } from '../sim/match/flares';
import { TICK } from '../sim/match/rules';
import { copyInto, createBall, createFlare, type Ball, type Flare } from '../sim/match/state';
import type { View } from './session';

/** Shows balls and flares between ticks, in objects that it reuses. */
export class Mirror {
  private readonly balls: Ball[] = [];
  private readonly flares: Flare[] = [];

  /** Fills a view's balls, as they were this many ticks ago. */
  showBalls(view: View, balls: readonly Ball[], ticksAgo: number): void {
    show(balls, this.balls, createBall, view.balls, ticksAgo);
  }

  /** Fills a view's flares likewise. Its players must be in place. */
  showFlares(view: View, flares: readonly Flare[], ticksAgo: number): void {
    show(flares, this.flares, createFlare, view.flares, ticksAgo);
    for (const flare of view.flares) if (flare.carrier >= 0) followCarrier(flare, view.players[flare.carrier]);
  }
}

function show<T extends Ball | Flare>(
  things: readonly T[],
  pool: T[],
  create: () => T,
  out: T[],
  ticksAgo: number,
): void {
  for (let i = 0; i < things.length; i++) {
    const shown = (out[i] = copyInto(things[i], (pool[i] ??= create())));
    const back = Math.min(shown.age, ticksAgo * TICK);
    addScaledVec3(shown.position, shown.velocity, -back, shown.position);
    shown.age -= back;
  }
  out.length = things.length;
}
