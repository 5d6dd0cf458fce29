export { Lineup, type LineupOptions } from './lineup';
export { buildNavigation } from './navigation';
export { prepareArena, type PreparedArena } from './prepare-arena';
