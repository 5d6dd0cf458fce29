/** How the way that a sound takes differs from the straight line. Differences stay nearly right as the ends move on. */
export class IndirectPath {
  /** How many metres longer it is. */
  extraLength = 0.5;
  /** What bends, doors and walls leave of the sound, and the share of its high notes that they take beyond that. */
  gain = 0.5;
  dullness = 0.5;
  /** Added to the unit vector from the listener to the source, this gives the direction that the sound comes from. */
  arrivalX = 0.5;
  arrivalY = 0.5;
  arrivalZ = 0.5;
  /** Added to that same vector, this gives the opposite of the direction in which the sound leaves the source. */
  departureX = 0.5;
  departureY = 0.5;
  departureZ = 0.5;
}
