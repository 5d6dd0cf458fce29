/** The four neighbours of a column: east, west, south, north. `direction ^ 1` is the opposite one. */
export const STEP_X = Int8Array.of(1, -1, 0, 0);
export const STEP_Z = Int8Array.of(0, 0, 1, -1);
