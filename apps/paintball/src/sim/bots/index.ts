export { Lineup, type LineupOptions } from './lineup';
export { buildNavigation, type Navigation } from './navigation';
