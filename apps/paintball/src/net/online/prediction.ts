import { addVec3, copyVec3, lengthVec3, lerpVec3, scaleVec3, setVec3, subtractVec3 } from '@engine/math';
import { controlPlayer } from '../../sim/match/control';
import type { GameEvent } from '../../sim/match/events';
import { holdStill, type Input } from '../../sim/match/input';
import { TICK } from '../../sim/match/rules';
import { copyInto, createPlayer, vector, type MatchState, type Player } from '../../sim/match/state';
import type { Surroundings } from '../../sim/match/surroundings';
import type { Receipt } from '../wire/snapshot';

/** With this many inputs unanswered the link is as good as down, and the player waits. */
const MOST_PENDING = 120;
/** A correction fades by a factor of e in this many seconds. */
const FADE_SECONDS = 0.08;
/** A larger correction is a return to base, and is shown at once. */
const LARGEST_FADED = 2;

/** Runs the local player ahead of the server, and replays the unanswered inputs on each answer. */
export class Prediction {
  readonly player: Player;
  /** The round trip in seconds, smoothed. */
  ping = 0;
  private readonly pending: Input[] = [];
  /** The predicted player and the others as last heard of, for whom doors open. */
  private readonly everyone: Player[] = [];
  private done = 0;
  private isHeld = true;
  private readonly before = vector();
  /** What is added to the predicted position so that a correction does not show as a jump. */
  private readonly offset = vector();
  private readonly correction = vector();
  private readonly unheard: GameEvent[] = [];

  constructor(
    private readonly world: Surroundings,
    slot: number,
  ) {
    this.player = createPlayer(slot);
  }

  /** Whether the server has been silent for so long that the player must wait. */
  get isStalled(): boolean {
    return this.pending.length >= MOST_PENDING;
  }

  /** Lets a tick pass with the player where they are. */
  wait(): void {
    copyVec3(this.player.position, this.before);
  }

  /** Predicts a tick, and returns the input to send for it. */
  step(wanted: Input, events: GameEvent[]): Input {
    copyVec3(this.player.position, this.before);
    const input = { ...wanted };
    // The server will be playing before we hear of it. Sending stillness until then keeps both sides agreed.
    if (this.isHeld) holdStill(input);
    this.pending.push(input);
    this.world.parts.step(this.everyone);
    controlPlayer(this.world, this.player, input, events);
    return input;
  }

  /** Starts again from the server's word. */
  reconcile(state: MatchState, { slot, done, waiting, position, velocity }: Receipt): void {
    const { player, pending, correction, offset, before } = this;
    pending.splice(0, done - this.done);
    this.done = done;
    this.ping += ((pending.length - waiting) * TICK - this.ping) * 0.1;

    copyVec3(player.position, correction);
    copyInto(state.players[slot], player);
    copyVec3(position, player.position);
    copyVec3(velocity, player.velocity);
    for (const other of state.players) this.everyone[other.slot] = other.slot === player.slot ? player : other;
    this.world.parts.restore(state.parts);
    this.isHeld = state.phase !== 'playing' || player.outTicks > 0;
    for (const input of pending) {
      if (this.isHeld) holdStill(input);
      this.world.parts.step(this.everyone);
      controlPlayer(this.world, player, input, this.unheard);
    }
    this.unheard.length = 0;

    subtractVec3(correction, player.position, correction);
    subtractVec3(before, correction, before);
    if (lengthVec3(addVec3(offset, correction, offset)) > LARGEST_FADED) setVec3(0, 0, 0, offset);
  }

  /** Writes the player as they should be drawn, part of the way through the last tick. */
  show(dt: number, blend: number, out: Player): void {
    scaleVec3(this.offset, Math.exp(-dt / FADE_SECONDS), this.offset);
    copyInto(this.player, out);
    addVec3(lerpVec3(this.before, this.player.position, blend, out.position), this.offset, out.position);
  }
}
