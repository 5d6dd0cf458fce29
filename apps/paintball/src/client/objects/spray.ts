import type { Scene } from '@babylonjs/core/scene.js';
import { addScaledVec3, addVec3, createVec3, scaleVec3, type Vec3Like } from '@engine/math';
import { createBursts, type Bursts } from '@engine/render-babylon';
import { PISTOL, teamOf, type GameEvent } from '../../sim';
import type { Palette } from '../palette';

const at = createVec3();
const back = createVec3();

/** The drops of paint that fly when a ball is fired or bursts. */
export class Spray {
  private readonly drops: Bursts;

  constructor(
    scene: Scene,
    private readonly palette: Palette,
  ) {
    this.drops = createBursts(scene, { capacity: 4096, softness: 0.15, size: 0.075, endSize: 0.02, life: 0.55 });
  }

  show({ type, player, weapon, position, direction }: GameEvent, gunOffsets: readonly Vec3Like[]): void {
    const color = this.palette.colors[teamOf(player)];
    const count = weapon === PISTOL ? 28 : 12;
    if (type === 'shot') {
      addVec3(position, gunOffsets[player], at);
      this.drops.emit(at, { color, direction, count: 4, spread: 0.3, speed: 6, size: 0.04, life: 0.16 });
    } else if (type === 'impact') {
      this.drops.emit(addScaledVec3(position, direction, 0.04, at), { color, direction, count, spread: 1.3, speed: 4 });
    } else if (type === 'hit') {
      this.drops.emit(position, { color, direction: scaleVec3(direction, -1, back), count, spread: 1.7, speed: 3.5 });
    } else if (type === 'out') {
      this.drops.emit(position, { color, count: 90, speed: 5.5, size: 0.13, life: 0.9 });
    }
  }
}
