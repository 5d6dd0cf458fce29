export { prepareLevel, type LevelOptions, type PreparedLevel } from './prepare';
export { readLevelFile, type LevelFile } from './read';
