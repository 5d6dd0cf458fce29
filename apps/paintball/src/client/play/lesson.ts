import type { Player } from '../../sim';

/** One thing to try. `gain` is the share of it that a frame of `dt` seconds has done. */
interface Step {
  /** The action whose control stands for `%` in the text. */
  action: string;
  text: string;
  gain(me: Player, dt: number, before: { shots: number; weapon: number }): number;
}

const speedOf = ({ velocity }: Player): number => Math.hypot(velocity.x, velocity.z);

const STEPS: Step[] = [
  { action: 'move', text: 'Move with %', gain: (me, dt) => (speedOf(me) * dt) / 6 },
  {
    action: 'fire',
    text: 'Hold % to paint the ground ahead',
    gain: (me, _, before) => Math.max(0, me.shots - before.shots) / 20,
  },
  {
    action: 'crouch',
    text: 'Hold % on your own paint to slide and refill',
    gain: (me, dt) => (me.sliding ? (speedOf(me) * dt) / 6 : 0),
  },
  {
    action: 'swap',
    text: 'Press % for the roller, the bomb and the pistol',
    gain: (me, _, before) => Number(me.weapon !== before.weapon),
  },
  {
    action: 'crouch',
    text: 'Paint a wall, then hold % and push to climb it',
    gain: (me, dt) => (me.climbing ? dt / 0.3 : 0),
  },
];
/** A step that is not done in this time is passed over, which keeps the whole under a minute. */
const STEP_SECONDS = 11;
/** A step stays for long enough to be read, even where the player was already doing it. */
const LEAST_SECONDS = 2;

/** Teaches the first match: one line at a time, each of which goes when the player has done it. */
export class Lesson {
  private index = 0;
  private done = 0;
  private seconds = 0;
  private before: { shots: number; weapon: number } | undefined;

  /** Undefined once it is over. */
  get step(): Pick<Step, 'action' | 'text'> | undefined {
    return STEPS[this.index];
  }

  update(dt: number, me: Player): void {
    const before = (this.before ??= { shots: me.shots, weapon: me.weapon });
    this.done += STEPS[this.index]?.gain(me, dt, before) ?? 0;
    before.shots = me.shots;
    before.weapon = me.weapon;
    this.seconds += dt;
    if (this.seconds < (this.done >= 1 ? LEAST_SECONDS : STEP_SECONDS)) return;
    this.index++;
    this.done = this.seconds = 0;
  }
}
