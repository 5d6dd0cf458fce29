import { TOUCH } from '../shape/convex';
import { Probe } from '../query/probe';
import { testSweep } from '../query/probe-tests';
import type { Walker } from './walker';

/** A point that a character sends along a line, to learn about its surroundings without moving. */
export const feeler = new Probe();
feeler.shape.radius = 0;
feeler.shape.finishSegment();
feeler.slack = TOUCH;
feeler.mayLeave = true;

/** Sends the feeler from its `start` by its `direction`, and returns whether it met something. */
export function feel(walker: Walker): boolean {
  feeler.mask = walker.probe.mask;
  feeler.launch();
  walker.obstacles.visit(feeler, testSweep);
  return feeler.contact.isFound;
}
