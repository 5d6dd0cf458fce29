/** What the readers refuse, with a `LIMIT_EXCEEDED` error. Declared counts have no limit, as they reserve nothing. */
export const LIMITS = Object.freeze({
  /** The size of a file, and of a compressed file's content. */
  bytes: 1_000_000_000,
  /** Blocks inside blocks. */
  nesting: 128,
  /** Nodes in a file. */
  nodes: 250_000,
  /** Materials in a file, sub-materials included. */
  materials: 100_000,
  /** Generations from a root node to a leaf. */
  hierarchyDepth: 512,
  /** UV sets on a mesh. */
  uvSets: 100,
  /** Joints in a skin. */
  joints: 65_535,
  /** Keys that are computed to follow curves and aim cameras, in a file. */
  computedKeys: 5_000_000,
  /** Tracks in all the clips that a file names. */
  clipTracks: 250_000,
});

/** A larger number is an exporter's uninitialised memory, and would overflow 32 bits when transformed. */
export function isUsableNumber(value: number): boolean {
  return Math.abs(value) <= 1e18;
}
