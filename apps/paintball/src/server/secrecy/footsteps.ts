import { createVec3 } from '@engine/math';
import { createEvent, type GameEvent } from '../../sim/match/events';
import type { Match } from '../../sim/match/match';
import { leavesTracks } from '../../sim/match/movement';
import { HALF_STANCE, STRIDE } from '../../sim/match/perception';
import { SLOTS, TICK } from '../../sim/match/rules';
import { isInPlay } from '../../sim/match/state';

/** Makes the footsteps that a page takes from a doll's walk, for those who are not sent the doll. */
export class Footsteps {
  private readonly steps = new Float64Array(SLOTS);

  /** Adds the steps and prints of one tick. A print's direction is the way that the foot points. */
  step({ state, arena }: Match, events: GameEvent[]): void {
    for (const player of state.players) {
      const { slot, position, velocity, yaw } = player;
      const before = Math.floor(this.steps[slot]);
      this.steps[slot] += (2 * Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z) * TICK) / STRIDE;
      if (Math.floor(this.steps[slot]) === before || !player.grounded || !isInPlay(player)) continue;
      const [sin, cos, aside] = [Math.sin(yaw), Math.cos(yaw), before % 2 ? HALF_STANCE : -HALF_STANCE];
      const foot = createVec3(position.x + cos * aside, position.y, position.z - sin * aside);
      // Creeping is silent.
      if (!player.crouched || player.sliding) events.push(createEvent('step', slot, foot));
      if (leavesTracks(arena, player)) events.push(createEvent('print', slot, foot, createVec3(-sin, 0, -cos)));
    }
  }
}
