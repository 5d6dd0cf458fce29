/** The units that a level may be in, the likeliest first. */
export const UNITS: readonly { name: string; metresPerUnit: number }[] = [
  { name: 'metres', metresPerUnit: 1 },
  { name: 'centimetres', metresPerUnit: 0.01 },
  { name: 'millimetres', metresPerUnit: 0.001 },
  { name: 'inches', metresPerUnit: 0.0254 },
  { name: 'feet', metresPerUnit: 0.3048 },
];

/** The axis of a file that points up. */
export type UpAxis = 'y' | 'z';
