export type { Replay } from './recording';
export { loadReplay, saveReplay } from './replay-file';
export { ReplayPlayer } from './replay-player';
