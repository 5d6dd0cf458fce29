import { cleanInput, createInput, holdStill, keepButtons, type Input } from '../sim/match/input';
import { TICK_RATE } from '../sim/match/rules';

/** A longer frame is a stall, and is not made up for. */
const LONGEST_FRAME = 0.5;

/** Turns frames of any length into ticks. */
export class Ticker {
  /** How far the frame lies from the tick before last to the last, from 0 to 1. */
  blend = 1;
  private readonly taps = createInput();
  private readonly input = createInput();

  /** Calls `tick` as often as a frame needs. Ticks run ahead of the frame, so that an input shows in the frame that it came in. */
  advance(dt: number, input: Input, tick: (input: Input) => void): void {
    keepButtons(input, this.taps);
    if (dt > 0) this.blend += Math.min(dt, LONGEST_FRAME) * TICK_RATE;
    for (; this.blend > 1 + 1e-9; this.blend--) {
      keepButtons(this.taps, cleanInput(input, this.input));
      holdStill(this.taps);
      tick(this.input);
    }
  }
}
