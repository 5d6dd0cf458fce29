import {
  createWorld,
  createWorldHit,
  isSegmentBlocked,
  type Body,
  type Bsp,
  type QueryFilter,
  type World,
} from '@engine/bsp';
import { setVec3, type Vec3Like } from '@engine/math';
import type { MovingPart } from '../arena/arena';
import { shapeOf } from './moving-parts';
import type { HitboxPose } from './past-poses';
import { BODY, CROUCHED, HITBOX_MARGIN, SLOTS, postureOf, teamOf, type Team } from './rules';
import { isInPlay, vector, type PartState, type Player } from './state';

/** What a query returns when it meets nothing. */
export const NOTHING = -2;
/** What a query returns when it meets the level, or one of its moving parts. */
export const LEVEL = -1;

const LAYER = { level: 0, teams: [1, 2], outOfPlay: 3 };
/** By team: the level and the opponents. Paint and flares pass through their own side. */
const TARGETS: QueryFilter[] = [1, 0].map((other) => ({ mask: (1 << LAYER.level) | (1 << LAYER.teams[other]) }));
const TELEPORT = { teleport: true };

/** The level and the players, as balls, flares and the crosshair meet them. Queries return a slot, `LEVEL` or `NOTHING`. */
export class Hitboxes {
  /** The contact that the last query found. */
  readonly hit = createWorldHit<number>();
  private readonly world: World<number>;
  /** By slot. A player has a capsule for each posture, and the one that is not in use is out of play. */
  private readonly standing: Body<number>[];
  private readonly crouched: Body<number>[];
  private readonly parts: Body<number>[];
  private readonly centre = vector();
  private readonly sphere = { kind: 'sphere' as const, radius: 0.5 };

  constructor(
    readonly bsp: Bsp,
    movingParts: readonly MovingPart[] = [],
  ) {
    const world = (this.world = createWorld(bsp));
    [this.standing, this.crouched] = [BODY, CROUCHED].map(({ height }) => {
      const shape = {
        kind: 'capsule',
        radius: BODY.radius + HITBOX_MARGIN,
        height: height + 2 * HITBOX_MARGIN,
      } as const;
      return Array.from({ length: SLOTS }, (_, slot) =>
        world.add({ shape, layer: LAYER.outOfPlay, mask: 0, data: slot }),
      );
    });
    this.parts = movingParts.map((part) => world.add({ bsp: shapeOf(part).bsp, layer: LAYER.level, data: LEVEL }));
  }

  /** The moving part that the last query met, or -1. */
  get part(): number {
    return this.hit.body ? this.parts.indexOf(this.hit.body) : -1;
  }

  /** Puts every hitbox where its player stands. */
  follow(players: readonly Player[]): void {
    for (const player of players) this.place(player, player);
  }

  /** Puts every moving part where it is. */
  followParts(states: readonly PartState[]): void {
    for (let i = 0; i < states.length && i < this.parts.length; i++) {
      this.world.place(this.parts[i], states[i].offset, undefined, TELEPORT);
    }
  }

  /** Gives one player's hitbox a pose, such as the one that a shooter saw. */
  place(player: Player, pose: HitboxPose): void {
    const { slot } = player;
    const { x, y, z } = pose.position;
    const body = (pose.crouched ? this.crouched : this.standing)[slot];
    setLayer((pose.crouched ? this.standing : this.crouched)[slot], LAYER.outOfPlay);
    setLayer(body, isInPlay(player) ? LAYER.teams[teamOf(slot)] : LAYER.outOfPlay);
    const { centre } = this;
    setVec3(x, y + postureOf(pose).height / 2, z, centre);
    const { position } = body;
    if (position.x !== centre.x || position.y !== centre.y || position.z !== centre.z) this.world.place(body, centre);
  }

  /** Takes a player's hitbox out of play until it is next placed. */
  withdraw(slot: number): void {
    setLayer(this.standing[slot], LAYER.outOfPlay);
    setLayer(this.crouched[slot], LAYER.outOfPlay);
  }

  raycast(team: Team, origin: Vec3Like, direction: Vec3Like, distance: number): number {
    return this.nameHit(this.world.raycast(origin, direction, distance, this.hit, TARGETS[team]));
  }

  sweepSphere(team: Team, from: Vec3Like, to: Vec3Like, radius: number): number {
    this.sphere.radius = radius;
    return this.nameHit(this.world.sweep(from, to, this.sphere, this.hit, TARGETS[team]));
  }

  /** Whether the level or a moving part lies between two points. */
  isBlocked(from: Vec3Like, to: Vec3Like): boolean {
    return isSegmentBlocked(this.parts.length > 0 ? this.world : this.bsp, from, to, 1 << LAYER.level);
  }

  private nameHit(isMet: boolean): number {
    return isMet ? (this.hit.body?.data ?? LEVEL) : NOTHING;
  }
}

/** The world files a body anew at each write of its layer. */
function setLayer(body: Body<number>, layer: number): void {
  if (body.layer !== layer) body.layer = layer;
}
