import { Vector } from '../vector';

/** What was last measured between the cores of a shape and a target. */
export class Gap {
  /** Zero where the cores meet, and then `normal` means nothing. */
  distance = 0.5;
  /** A unit vector from the target to the shape. */
  readonly normal = new Vector();
  /** The nearest point of the target's core. */
  readonly point = new Vector();
  /** Working room for whoever measures. */
  readonly first = new Vector();
  readonly second = new Vector();
}

/** Cores nearer than this have met: the direction between them would be mostly rounding. */
export const MET = 1e-10;
