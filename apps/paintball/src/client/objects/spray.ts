import type { Scene } from '@babylonjs/core/scene.js';
import { addScaledVec3, addVec3, createVec3, lengthVec3, scaleVec3, type Vec3Like } from '@engine/math';
import { createBursts, type Bursts } from '@engine/render-babylon';
import { MARKER, ROLL, teamOf, type GameEvent, type Player } from '../../sim';
import type { Palette } from '../palette';

const at = createVec3();
const back = createVec3();
const UP = createVec3(0, 1, 0);
/** Drops a second, for each metre a second of a slide or a climb. */
const WAKE_RATE = 7;

/** The drops of paint that fly when a ball is fired or bursts, and behind a slide. */
export class Spray {
  private readonly drops: Bursts;

  constructor(
    scene: Scene,
    private readonly palette: Palette,
  ) {
    this.drops = createBursts(scene, { capacity: 4096, softness: 0.15, size: 0.075, endSize: 0.02, life: 0.55 });
  }

  trail(dt: number, players: readonly Player[]): void {
    for (const { sliding, climbing, hidden, position, velocity, team } of players) {
      if (hidden || !(sliding || climbing)) continue;
      const count = Math.floor(lengthVec3(velocity) * WAKE_RATE * dt + Math.random());
      if (count > 0)
        this.drops.emit(position, { color: this.palette.colors[team], direction: UP, count, spread: 1, speed: 3 });
    }
  }

  show({ type, player, weapon, position, direction }: GameEvent, gunOffsets: readonly Vec3Like[]): void {
    const color = this.palette.colors[teamOf(player)];
    const count = weapon === MARKER ? 12 : 28;
    if (type === 'shot') {
      addVec3(position, gunOffsets[player], at);
      this.drops.emit(at, { color, direction, count: 4, spread: 0.3, speed: 6, size: 0.04, life: 0.16 });
    } else if (type === 'impact') {
      this.drops.emit(addScaledVec3(position, direction, 0.04, at), { color, direction, count, spread: 1.3, speed: 4 });
    } else if (type === 'hit') {
      this.drops.emit(position, { color, direction: scaleVec3(direction, -1, back), count, spread: 1.7, speed: 3.5 });
    } else if (type === 'roll') {
      addScaledVec3(position, direction, ROLL.ahead, at);
      this.drops.emit(at, { color, direction: UP, count: 8, spread: 1.3, speed: 2.6 });
    } else if (type === 'burst') {
      this.drops.emit(position, { color, direction, count: 160, spread: 1.5, speed: 7, size: 0.2, life: 0.7 });
    } else if (type === 'out') {
      this.drops.emit(position, { color, count: 90, speed: 5.5, size: 0.13, life: 0.9 });
    }
  }
}
