/** The `asset.generator` of the files that this package writes. By it, the command knows which it may replace. */
export const GENERATOR = '@engine/ase-loader';
