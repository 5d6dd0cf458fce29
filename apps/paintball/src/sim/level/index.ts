export { prepareLevel, type PreparedLevel } from './prepare';
export { readLevelFile } from './read';
