import { copyVec3, type Vec3Like } from '@engine/math';
import { MAX_LAG_TICKS, SLOTS } from './rules';
import { vector, type Player } from './state';

/** As much of a player as their hitbox follows. */
export interface HitboxPose {
  readonly position: Vec3Like;
  crouched: boolean;
}

/** Everyone's pose over the last ticks, so that paint meets a player where its sender saw them. */
export class PastPoses {
  private readonly ring: HitboxPose[][] = Array.from({ length: MAX_LAG_TICKS + 1 }, () =>
    Array.from({ length: SLOTS }, () => ({ position: vector(), crouched: false })),
  );
  private newest = 0;

  /** Adds the poses of a new tick. */
  add(players: readonly Player[]): void {
    this.newest = (this.newest + 1) % this.ring.length;
    for (const player of players) copyPose(player, this.ring[this.newest][player.slot]);
  }

  /** Makes a player have always been where they are now. */
  reset(player: Player): void {
    for (const poses of this.ring) copyPose(player, poses[player.slot]);
  }

  /** The poses by slot, some ticks ago. */
  at(ticksAgo: number): readonly HitboxPose[] {
    return this.ring[(this.newest - ticksAgo + this.ring.length) % this.ring.length];
  }
}

function copyPose(from: HitboxPose, to: HitboxPose): void {
  copyVec3(from.position, to.position);
  to.crouched = from.crouched;
}
