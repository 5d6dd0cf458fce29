import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';

/** What a field is made of. */
export interface SandMaterial {
  /** The steepest slope of loose material, from 1 to 89. */
  reposeDegrees: number;
  /** The height, in metres, of the tallest upright wall that undisturbed or pressed material holds. */
  cohesion: number;
  /** The share of its volume that it can lose when pressed, from 0 to 0.8. */
  compaction: number;
  /** Kilograms in a cubic metre of loose material. */
  density: number;
  /** Bekker's k_φ. Pressure in pascals is (k_c / width + k_φ) · sinkageⁿ, with lengths in metres. */
  frictionModulus: number;
  /** Bekker's k_c. */
  cohesionModulus: number;
  /** Bekker's n, from 0.1 to 3. */
  sinkageExponent: number;
}

/** The name of a material in {@link SAND_MATERIALS}. */
export type SandMaterialName = 'drySand' | 'wetSand' | 'snow' | 'mud';

/** The ready materials. Dry sand's Bekker values are published ones; all else is chosen to look and feel right. */
export const SAND_MATERIALS: Readonly<Record<SandMaterialName, Readonly<SandMaterial>>> = {
  drySand: {
    reposeDegrees: 30,
    cohesion: 0,
    compaction: 0,
    density: 1600,
    frictionModulus: 1528.43e3,
    cohesionModulus: 0.99e3,
    sinkageExponent: 1.1,
  },
  wetSand: {
    reposeDegrees: 42,
    cohesion: 0.08,
    compaction: 0.12,
    density: 1900,
    frictionModulus: 2500e3,
    cohesionModulus: 5e3,
    sinkageExponent: 1,
  },
  snow: {
    reposeDegrees: 38,
    cohesion: 0.25,
    compaction: 0.7,
    density: 200,
    frictionModulus: 200e3,
    cohesionModulus: 4e3,
    sinkageExponent: 1.5,
  },
  mud: {
    reposeDegrees: 18,
    cohesion: 0.03,
    compaction: 0.03,
    density: 1750,
    frictionModulus: 100e3,
    cohesionModulus: 2e3,
    sinkageExponent: 0.7,
  },
};

const RANGES: Record<keyof SandMaterial, [number, number]> = {
  reposeDegrees: [1, 89],
  cohesion: [0, 1000],
  compaction: [0, 0.8],
  density: [0.001, 1e6],
  frictionModulus: [0, 1e12],
  cohesionModulus: [0, 1e12],
  sinkageExponent: [0.1, 3],
};

const PROPERTIES = Object.keys(RANGES) as (keyof SandMaterial)[];

export function isSameMaterial(a: SandMaterial, b: SandMaterial): boolean {
  return PROPERTIES.every((key) => a[key] === b[key]);
}

/** A preset by name, or `base` with some properties changed. */
export function resolveMaterial(given: SandMaterialName | Partial<SandMaterial>, base: SandMaterial): SandMaterial {
  if (typeof given !== 'object' || given === null) {
    if (Object.hasOwn(SAND_MATERIALS, given)) return Object.freeze({ ...SAND_MATERIALS[given] });
    const names = Object.keys(SAND_MATERIALS).join(', ');
    throw new EngineError('BAD_OPTION', `There is no material "${given}". Give one of ${names}, or its properties.`);
  }
  const material = {} as SandMaterial;
  for (const key of PROPERTIES) {
    material[key] = checkRange(key, given[key] ?? base[key], ...RANGES[key]);
  }
  return Object.freeze(material);
}
