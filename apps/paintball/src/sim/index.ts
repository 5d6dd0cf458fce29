export type { Arena, Spawn, Surface, Triangles } from './arena/arena';
export { createMaze, type MazeOptions } from './arena/maze';
export { UNITS, type UpAxis } from './level/units';
export * from './match/aim';
export { createInput, type Input } from './match/input';
export * from './match/rules';
export type { Ball, EventType, Flare, GameEvent, MatchState, Player, Splat, Stain } from './match/state';
export { PaintMap } from './paint/paint-map';
export { isInPlay } from './match/state';
