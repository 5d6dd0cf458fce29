import { checkMesh, type MeshLike } from '../../mesh/mesh';
import { trimmedBox } from './detail-box';
import { measureHeadroom } from './headroom';

/** A unit of length that levels are modelled in. */
export interface LevelUnit {
  /** In the plural, such as `centimetres`. */
  name: string;
  /** How long it is. */
  metresPerUnit: number;
}

/** `rarity` is how much a guess holds against each. */
const UNITS = [
  { name: 'metres', metresPerUnit: 1, rarity: 0 },
  { name: 'centimetres', metresPerUnit: 0.01, rarity: 0.2 },
  { name: 'millimetres', metresPerUnit: 0.001, rarity: 0.3 },
  { name: 'inches', metresPerUnit: 0.0254, rarity: 0.45 },
  { name: 'feet', metresPerUnit: 0.3048, rarity: 0.9 },
];

/** The units that {@link guessUnit} chooses among, the likeliest first. Offer them where a player corrects a guess. */
export const LEVEL_UNITS: readonly LevelUnit[] = UNITS;

/** The metres that a level's width, and the height of its rooms, mostly lie between. */
const USUAL_WIDTH = [12, 300];
const USUAL_HEADROOM = [2.6, 14];

/**
 * Guesses the metres in one unit of a level that has Y up. It takes the likeliest unit in which the level's width and
 * the height of its rooms suit people, so it is no use on a single model.
 */
export function guessUnit(mesh: MeshLike): number {
  const checked = checkMesh(mesh);
  const { min, max } = trimmedBox(checked, 0.02);
  const width = Math.max(max.x - min.x, max.z - min.z);
  const headroom = measureHeadroom(checked, width * 1e-4);
  const costs = UNITS.map(
    ({ metresPerUnit, rarity }) =>
      rarity +
      oddness(width * metresPerUnit, USUAL_WIDTH) +
      (headroom ? oddness(headroom * metresPerUnit, USUAL_HEADROOM) : 0),
  );
  return UNITS[Math.max(0, costs.indexOf(Math.min(...costs)))].metresPerUnit;
}

function oddness(value: number, [low, high]: number[]): number {
  return Math.max(0, Math.log(low / value), Math.log(value / high));
}
