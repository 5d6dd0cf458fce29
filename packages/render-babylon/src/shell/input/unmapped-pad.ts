// A browser that does not know a gamepad passes on its axes and buttons as they come. An axis may then be a trigger or a
// throttle that rests at one end, and a button may be a switch that rests closed. So a control counts only once it has
// been seen at rest. Measuring from the first reading instead would fail, because the push that wakes a pad is often that reading.

/** A trigger passes through the middle, and only a stick stays there for this many polls. */
const POLLS_AT_CENTRE = 15;
/** Some triggers read 0 until they are first pulled, and -1 ever after. Nobody holds the view in a spin for this long. */
const POLLS_AT_END = 180;
/** The first two axes are the left stick on every pad, and a player does hold that at its end. */
const LEFT_STICK_AXES = 2;

/** The controls of a gamepad whose layout the browser does not know. */
export class UnmappedPad {
  private readonly isStick: boolean[];
  private readonly isButton: boolean[] = [];
  /** For each axis, how long it has looked like the other kind. */
  private readonly polls: number[];

  constructor({ axes }: Gamepad, deadZone: number) {
    this.isStick = axes.map((value) => Math.abs(value) <= deadZone);
    this.polls = axes.map(() => 0);
  }

  axis(index: number, value: number, deadZone: number): number {
    const { isStick, polls } = this;
    const looksOtherwise = isStick[index] ? index >= LEFT_STICK_AXES && value < -0.99 : Math.abs(value) <= deadZone;
    polls[index] = looksOtherwise ? polls[index] + 1 : 0;
    if (polls[index] >= (isStick[index] ? POLLS_AT_END : POLLS_AT_CENTRE)) {
      isStick[index] = !isStick[index];
      polls[index] = 0;
    }
    return isStick[index] ? value : 0;
  }

  button(index: number, value: number): number {
    this.isButton[index] ||= value === 0;
    return this.isButton[index] ? value : 0;
  }
}
