import { createWorld, createWorldHit, type Body, type Bsp, type QueryFilter, type World } from '@engine/bsp';
import { setVec3, type Vec3Like } from '@engine/math';
import { BODY, HITBOX_MARGIN, SLOTS, teamOf, type Team } from './rules';
import { isInPlay, vector, type Player } from './state';

/** What a query returns when it meets nothing. */
export const NOTHING = -2;
/** What a query returns when it meets the level. */
export const LEVEL = -1;

const LAYER = { level: 0, teams: [1, 2], outOfPlay: 3 };
/** By team: the level and the opponents. Paint and flares pass through their own side. */
const TARGETS: QueryFilter[] = [1, 0].map((other) => ({ mask: (1 << LAYER.level) | (1 << LAYER.teams[other]) }));

/** The level and the players, as balls, flares and the crosshair meet them. Queries return a slot, `LEVEL` or `NOTHING`. */
export class Hitboxes {
  /** The contact that the last query found. */
  readonly hit = createWorldHit<number>();
  private readonly world: World<number>;
  private readonly bodies: Body<number>[];
  private readonly centre = vector();
  private readonly sphere = { kind: 'sphere' as const, radius: 0.5 };

  constructor(readonly bsp: Bsp) {
    const shape = {
      kind: 'capsule',
      radius: BODY.radius + HITBOX_MARGIN,
      height: BODY.height + 2 * HITBOX_MARGIN,
    } as const;
    this.world = createWorld(bsp);
    this.bodies = Array.from({ length: SLOTS }, (_, slot) =>
      this.world.add({ shape, layer: LAYER.outOfPlay, mask: 0, data: slot }),
    );
  }

  /** Puts every hitbox where its player stands. */
  follow(players: readonly Player[]): void {
    for (const player of players) this.place(player, player.position);
  }

  /** Puts one player's hitbox with its feet at a place, such as where a shooter saw them. */
  place(player: Player, { x, y, z }: Vec3Like): void {
    const body = this.bodies[player.slot];
    body.layer = isInPlay(player) ? LAYER.teams[teamOf(player.slot)] : LAYER.outOfPlay;
    const { centre } = this;
    setVec3(x, y + BODY.height / 2, z, centre);
    const { position } = body;
    if (position.x !== centre.x || position.y !== centre.y || position.z !== centre.z) this.world.place(body, centre);
  }

  raycast(team: Team, origin: Vec3Like, direction: Vec3Like, distance: number): number {
    return this.nameHit(this.world.raycast(origin, direction, distance, this.hit, TARGETS[team]));
  }

  sweepSphere(team: Team, from: Vec3Like, to: Vec3Like, radius: number): number {
    this.sphere.radius = radius;
    return this.nameHit(this.world.sweep(from, to, this.sphere, this.hit, TARGETS[team]));
  }

  private nameHit(isMet: boolean): number {
    return isMet ? (this.hit.body?.data ?? LEVEL) : NOTHING;
  }
}
