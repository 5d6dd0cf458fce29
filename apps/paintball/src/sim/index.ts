export type { Arena, Link, MovingPart, Surface } from './arena/arena';
export { createMaze } from './arena/maze';
export * from './match/aim';
export type { GameEvent } from './match/events';
export { Hitboxes } from './match/hitboxes';
export { createInput, type Input } from './match/input';
export { leavesTracks } from './match/movement';
export * from './match/perception';
export * from './match/rules';
export {
  isInPlay,
  type Ball,
  type Flare,
  type PartState,
  type Player,
  type Splat,
  type Stain,
  type Zone,
} from './match/state';
export { SCORED_FIGURE, awardsOf, leaderOf, type Award } from './match/tallies';
export { isInZone } from './match/zone';
export { PaintMap } from './paint/paint-map';
export { joinTriangles, measureTriangle, type Triangles } from './triangles';
