export { Lineup, type LineupOptions } from './lineup';
export { buildNavigation } from './navigation';
