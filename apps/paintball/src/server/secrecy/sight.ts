import { copyVec3, distanceVec3, scaleVec3, setVec3, type Vec3Like } from '@engine/math';
import type { Match } from '../../sim/match/match';
import { FLARE_REVEAL_METRES, LIGHT_RANGE, TO_SUN } from '../../sim/match/perception';
import { BODY, MOTION, SLOTS, TICK } from '../../sim/match/rules';
import { vector, type Player } from '../../sim/match/state';
import { CameraRange, level } from './camera-range';
import { Occluders } from './occluders';
import { Points, UP } from './points';

/** A hidden opponent is looked for this often, with a margin for how far both can move meanwhile. */
const CHECK_TICKS = 8;
/** One who was seen is sent for this long after. It saves rays, and bridges the gaps between them. */
const LINGER_TICKS = { withCores: 16, without: 60 };
/** The most delay that a page may claim, since a longer one widens its view. */
const MOST_LAG_TICKS = 30;
const JITTER_TICKS = 4;
/** How far to the side of an opponent rays go: their own width, and their run until the next check. */
const MARGIN = BODY.radius + MOTION.speed * CHECK_TICKS * TICK;
/** An opponent who has risen or fallen by this much since the last check is checked at once. */
const RISE = 0.25;
/** From the line to an opponent, the ways in which their outline is widened. */
const TURNS = {
  withCores: [0.5, -0.5, 0, 1].map((half) => half * Math.PI),
  without: [0.5, -0.5, 0, 1, 0.25, -0.25, 0.75, -0.75].map((half) => half * Math.PI),
};
const FROM_SUN = scaleVec3(TO_SUN, -1, vector());
const LONGEST_SUN_SHADOW = 30;

/** Knows which opponents one player could see, or see the shadow of, by the time that a snapshot is on their screen. */
export class Sight {
  private readonly checks = Array.from({ length: SLOTS }, () => ({ dueAt: 0, sentUntil: -1, feet: vector() }));
  private readonly cameras: CameraRange;
  private readonly walls: Occluders;
  private readonly points: Points;
  private readonly lastFeet = vector();
  private readonly way = vector();
  private readonly probe = vector();

  constructor(
    private readonly match: Match,
    readonly me: Player,
  ) {
    this.cameras = new CameraRange(match.arena);
    this.walls = new Occluders(match.arena.bsp);
    this.points = new Points(match.arena.bsp);
  }

  /** Whether a player is to be sent, as of the last `update`. */
  shows({ team, slot }: Player): boolean {
    const { match } = this;
    // In the countdown everybody stands at base, which is no secret.
    return team === this.me.team || match.state.phase !== 'playing' || match.tick <= this.checks[slot].sentUntil;
  }

  /** Call before each snapshot. `lagTicks` is how far the player's own moves run ahead of the others on their screen. */
  update(lagTicks: number): void {
    const { match, me } = this;
    const { tick } = match;
    const aheadTicks = Math.min(Math.max(0, lagTicks), MOST_LAG_TICKS) + JITTER_TICKS + CHECK_TICKS;
    this.cameras.standAt(me.position, me, aheadTicks * TICK);
    const wasMoved = hasLeapt(this.lastFeet, me.position);
    this.lastFeet.x = me.position.x;
    this.lastFeet.z = me.position.z;
    if (wasMoved) this.lastFeet.y = me.position.y;
    // A page puts its player back at base as soon as it hears of it, while the others are still shown as they were.
    const base = me.outTicks > 0 && me.outTicks <= aheadTicks && match.arena.spawns[me.team][me.slot >> 1].position;
    const linger = this.cameras.needsManyRays ? LINGER_TICKS.without : LINGER_TICKS.withCores;

    for (const other of match.state.players) {
      if (other.team === me.team || !other.active) continue;
      const check = this.checks[other.slot];
      if (this.isRevealedByFlare(other)) check.sentUntil = Math.max(check.sentUntil, tick + CHECK_TICKS);
      const isUrgent = tick > check.sentUntil && (wasMoved || hasLeapt(check.feet, other.position));
      if (tick < check.dueAt && !isUrgent) continue;
      copyVec3(other.position, check.feet);
      let isSeen = this.couldSeePlayer(me.position, other);
      if (base && !isSeen) {
        this.cameras.standAt(base, me, aheadTicks * TICK);
        isSeen = this.couldSeePlayer(base, other);
        this.cameras.standAt(me.position, me, aheadTicks * TICK);
      }
      if (isSeen) check.sentUntil = tick + linger;
      // A player's checks fall on the same ticks, and so share the rays that find where they can run to.
      check.dueAt = tick - ((tick + 2 * me.slot) % CHECK_TICKS) + (isSeen ? LINGER_TICKS.withCores : CHECK_TICKS);
    }
  }

  /** Whether the player could see a point, as of the last `update`. */
  couldSee(point: Vec3Like): boolean {
    const { cameras } = this;
    if (cameras.seesFromHead(point)) return true;
    if (!cameras.isAimedNear(point)) cameras.aim(point);
    return cameras.sees(point);
  }

  /** A flare shows whoever carries it, and at night the map shows whoever is near one. */
  private isRevealedByFlare({ slot, position }: Player): boolean {
    const { state, arena } = this.match;
    for (const flare of state.flares) {
      if (flare.carrier === slot) return true;
      if (arena.night && distanceVec3(flare.position, position) < FLARE_REVEAL_METRES) return true;
    }
    return false;
  }

  private couldSeePlayer(feet: Vec3Like, { position }: Player): boolean {
    const { points, cameras, way, probe } = this;
    const { arena, state } = this.match;
    points.count = 0;
    const top = points.add(setVec3(position.x, position.y + BODY.eye, position.z, probe));
    points.move(top, UP, BODY.height - BODY.eye + RISE);
    if (cameras.seesFromHead(top)) return true;

    const bearing = Math.atan2(position.z - feet.z, position.x - feet.x);
    const turns = cameras.needsManyRays ? TURNS.without : TURNS.withCores;
    for (const turn of turns) points.addToward(top, level(bearing + turn, way), MARGIN);
    const outline = points.count;
    if (cameras.needsManyRays) this.addLowerBody(position, bearing);
    cameras.aim(position);
    if (this.seesAnyFrom(0)) return true;

    const body = points.count;
    points.addToward(top, FROM_SUN, LONGEST_SUN_SHADOW);
    for (const flare of state.flares) this.addShadow(flare.position, LIGHT_RANGE.flare, outline);
    if (arena.night) for (const lamp of arena.lamps) this.addShadow(lamp, LIGHT_RANGE.lamp, outline);
    return this.seesAnyFrom(body);
  }

  private seesAnyFrom(first: number): boolean {
    const { points, cameras } = this;
    for (let i = first; i < points.count; i++) if (cameras.sees(points.all[i])) return true;
    return false;
  }

  /** Under a lintel or a stair, the legs can show while the head does not. */
  private addLowerBody({ x, y, z }: Vec3Like, bearing: number): void {
    const { points, way, probe } = this;
    for (const height of [0.2, BODY.chest]) {
      const middle = points.add(setVec3(x, y + height, z, probe));
      for (const turn of TURNS.withCores) points.addToward(middle, level(bearing + turn, way), MARGIN);
      for (const side of [0.5, -0.5]) points.addToward(middle, level(bearing + side * Math.PI, way), BODY.radius);
    }
  }

  /** Adds the far ends of the shadow that a light would throw of the first `outline` points. */
  private addShadow(light: Vec3Like, range: number, outline: number): void {
    const { points, way } = this;
    if (distanceVec3(light, points.all[0]) > range + MARGIN) return;
    for (let i = 0; i < outline; i++) {
      const point = points.all[i];
      const distance = distanceVec3(light, point);
      if (distance >= range || this.walls.block(light, point)) continue;
      points.addToward(point, level(Math.atan2(point.z - light.z, point.x - light.x), way), range - distance);
    }
  }
}

/** Whether a player has gone further than the margins allow for, as by a jump, a slide or a return to base. */
function hasLeapt(from: Vec3Like, to: Vec3Like): boolean {
  return Math.abs(to.y - from.y) > RISE || distanceVec3(from, to) > MARGIN - BODY.radius + 0.01;
}
