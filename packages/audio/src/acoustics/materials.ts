import { checkChoice, checkRange } from '@engine/math/check';

/** What a surface does to sound. */
export interface AcousticMaterial {
  /** The share of the energy that it takes from each echo, from 0.01 for marble to 1 for an open window. */
  absorption: number;
  /** How many decibels a wall of it takes from low notes that pass through, when it is 10 cm thick or a single sheet. */
  loss: number;
}

/** The materials that have names. The figures are chosen for games, and are not measurements. */
export const ACOUSTIC_MATERIALS = {
  /** The wall of a furnished room. */
  default: { absorption: 0.2, loss: 28 },
  stone: { absorption: 0.07, loss: 36 },
  brick: { absorption: 0.1, loss: 32 },
  metal: { absorption: 0.06, loss: 28 },
  wood: { absorption: 0.15, loss: 20 },
  glass: { absorption: 0.08, loss: 17 },
  earth: { absorption: 0.45, loss: 32 },
  carpet: { absorption: 0.5, loss: 28 },
  cloth: { absorption: 0.6, loss: 4 },
} as const satisfies Record<string, AcousticMaterial>;

/** A material, by its name or by its figures. A figure that is left out is the default material's. */
export type MaterialChoice = keyof typeof ACOUSTIC_MATERIALS | Partial<AcousticMaterial>;

const NAMES = /* @__PURE__ */ Object.keys(ACOUSTIC_MATERIALS) as (keyof typeof ACOUSTIC_MATERIALS)[];
const MAX_MATERIALS = 2 ** 16;

/** Numbers the materials of one level, so that each triangle need hold only a number. */
export class MaterialTable {
  readonly materials: AcousticMaterial[] = [];
  #numbers = new Map<string, number>();

  numberOf(choice: MaterialChoice): number {
    const isFigures = typeof choice === 'object' && choice !== null;
    const given = isFigures ? choice : ACOUSTIC_MATERIALS[checkChoice('material', choice, NAMES)];
    const absorption = checkRange('absorption', given.absorption ?? ACOUSTIC_MATERIALS.default.absorption, 0.01, 1);
    const loss = checkRange('loss', given.loss ?? ACOUSTIC_MATERIALS.default.loss, 0, 200);
    const key = `${absorption} ${loss}`;
    if (!this.#numbers.has(key)) {
      checkRange('The number of materials', this.materials.length + 1, 1, MAX_MATERIALS);
      this.#numbers.set(key, this.materials.push({ absorption, loss }) - 1);
    }
    return this.#numbers.get(key) as number;
  }
}
