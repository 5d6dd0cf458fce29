export { findDetailBox } from './detail-box';
export { fitLevel, type FitLevelOptions, type FittedLevel } from './fit-level';
export { guessUnit, LEVEL_UNITS, type LevelUnit } from './guess-unit';
export { guessUpAxis, type UpAxis } from './guess-up-axis';
