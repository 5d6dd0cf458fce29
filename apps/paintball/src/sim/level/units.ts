/** The units that a level may be in, the likeliest first. `rarity` is how much a guess holds against each. */
export const UNITS: readonly { name: string; metresPerUnit: number; rarity: number }[] = [
  { name: 'metres', metresPerUnit: 1, rarity: 0 },
  { name: 'centimetres', metresPerUnit: 0.01, rarity: 0.2 },
  { name: 'millimetres', metresPerUnit: 0.001, rarity: 0.3 },
  { name: 'inches', metresPerUnit: 0.0254, rarity: 0.45 },
  { name: 'feet', metresPerUnit: 0.3048, rarity: 0.9 },
];

/** The axis of a file that points up. */
export type UpAxis = 'y' | 'z';
