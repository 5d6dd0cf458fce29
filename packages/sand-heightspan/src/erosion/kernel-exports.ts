/** Erodes the ground pockets of the tiles in the job list. */
export interface Kernel {
  /** Works out each job's changes from the old heights. `wall` is the tallest firm face, or 0 without cohesion. */
  flow(count: number, start: number, stop: number, wall: number): void;
  /** Adds those changes to the pages. */
  apply(count: number): void;
}
