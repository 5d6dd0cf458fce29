import type { Sand } from '@engine/sand-heightspan';
import type { Setup } from './setup';

/** The field keeps as many checkpoints. */
const MOST_STEPS = 64;

/** A moment of the sandbox. */
export interface Moment {
  sand: Sand;
  setup: Setup;
}

/**
 * Undo and redo across fields. A step within one field is a checkpoint of that field. A field that was left for another
 * is simply kept, as nothing steps it any more.
 */
export class History {
  private readonly past: Moment[] = [];
  private readonly future: Moment[] = [];

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Call before a change. `leavesField` says that another field is about to take this one's place. */
  record(now: Moment, leavesField: boolean): void {
    if (!leavesField) now.sand.checkpoint();
    if (this.past.push(now) > MOST_STEPS) this.past.shift();
    this.future.length = 0;
  }

  /** Gives the moment to show, whose field is then as it was. */
  travel(way: 'undo' | 'redo', now: Moment): Moment | undefined {
    const [from, to] = way === 'undo' ? [this.past, this.future] : [this.future, this.past];
    const moment = from.pop();
    if (!moment) return undefined;
    to.push(now);
    if (moment.sand === now.sand) now.sand[way]({ everything: true });
    return moment;
  }
}
