import type { Navigation } from '../arena/arena';
import { isSegmentBlocked } from '@engine/bsp';
import {
  createRandom,
  distanceVec3,
  randomBetween,
  randomIndex,
  setVec3,
  stableCos,
  stableSin,
  type Vec3Like,
} from '@engine/math';
import { yawOf } from '../heading';
import { createInput, holdStill, type Input } from '../match/input';
import type { Match } from '../match/match';
import { BODY, MARKER, SLOTS, TICK_RATE, WEAPONS, type Skill } from '../match/rules';
import { vector, type Player } from '../match/state';
import { Aiming } from './aiming';
import { Steering } from './steering';
import { Senses, type Contact } from './senses';
import { SKILL_SETTINGS, type SkillSettings } from './skills';

/** A bot looks and decides ten times a second, and aims and steers at every tick. */
const THINK_TICKS = 6;
const COVER_RANGE = 8;
const FIGHT_RANGE = 16;
/** Bots are sparing with flares, so that the night stays dark. */
const FLARE_TICKS = 40 * TICK_RATE;

const from = vector();
const to = vector();

/** Plays one slot, through the same input as a person. */
export class Bot {
  readonly senses: Senses;
  /** What it is about, for tests and debugging. */
  activity: 'roam' | 'hunt' | 'fight' | 'cover' | 'dodge' = 'roam';
  private readonly me: Player;
  private readonly settings: SkillSettings;
  private readonly random: () => number;
  private readonly steering: Steering;
  private readonly aiming: Aiming;
  private readonly input = createInput();
  private threat: Contact | null = null;
  private readonly bareGround = vector();
  private seesBareGround = false;
  /** It keeps to its cover or its dodge until this tick. */
  private busyUntil = 0;
  private plannedAt = -Infinity;
  private flareAt = -Infinity;
  private judgedBall = 0;
  private side = 1;

  constructor(
    private readonly match: Match,
    private readonly navigation: Navigation,
    slot: number,
    skill: Skill,
    seed = match.seed,
  ) {
    this.me = match.state.players[slot];
    this.settings = SKILL_SETTINGS[skill];
    this.random = createRandom(`${seed} ${slot}`);
    this.senses = new Senses(match, this.me, this.random);
    this.steering = new Steering(navigation.navMesh, this.me);
    this.aiming = new Aiming(this.me, this.settings, this.random);
  }

  /** The input for the next tick. The object is reused. */
  play(): Input {
    const { match, me, input } = this;
    holdStill(input);
    input.yaw = me.yaw;
    input.pitch = me.pitch;
    if (match.state.phase !== 'playing' || me.outTicks > 0) {
      this.rest();
      return input;
    }
    this.senses.listen();
    if ((match.tick + me.slot) % THINK_TICKS === 0) this.think();
    this.steering.steer(input, this.settings.pace);
    this.useWeapons();
    return input;
  }

  private rest(): void {
    this.steering.stop();
    this.threat = null;
    this.seesBareGround = false;
    for (let slot = 0; slot < SLOTS; slot++) this.senses.forget(slot);
  }

  private think(): void {
    const { match, senses, steering } = this;
    senses.look();
    this.aiming.tremble();
    const threat = (this.threat = senses.threat());
    if (match.mode === 'turf') this.findBareGround();
    if (this.dodge() || match.tick < this.busyUntil) return;
    if (steering.setbacks > 1 && steering.idle && this.stepAnywhere()) return;
    if (threat && threat.seenSince >= 0) this.fight(threat);
    else if (threat && (match.mode === 'classic' || distanceVec3(threat.position, this.me.position) < 6))
      this.hunt(threat);
    else this.roam();
  }

  private fight(threat: Contact): void {
    const { me, steering, random } = this;
    if (me.reloadTicks > 45 && random() < this.settings.caution && this.takeCover(threat)) return;
    const distance = distanceVec3(threat.position, me.position);
    if (distance > FIGHT_RANGE) return this.hunt(threat);
    if (this.activity === 'fight' && !steering.idle) return;
    this.activity = 'fight';
    // It circles, closing in or backing off toward the range that suits its weapon.
    const slant = distance > (me.weapon === MARKER ? 6 : 12) ? 1.1 : 1.9;
    const bearing = yawOf(threat.position.x - me.position.x, threat.position.z - me.position.z);
    if (random() < 0.35) this.side = -this.side;
    for (let attempt = 0; attempt < 2; attempt++, this.side = -this.side) {
      const yaw = bearing + this.side * slant;
      if (steering.sidestep(-stableSin(yaw), -stableCos(yaw), 18 + randomIndex(random, 16))) return;
    }
    steering.goTo(this.pickSpot((spot) => Math.abs(distanceVec3(spot, me.position) - 5), 24));
  }

  private hunt(threat: Contact): void {
    const { match, steering, me } = this;
    const arrived = this.activity === 'hunt' && steering.idle && distanceVec3(steering.goal, threat.position) < 3;
    if (arrived || distanceVec3(threat.position, me.position) < 1.5) {
      // Nobody is there, or there is no way to them. A walk gives it a new view.
      this.senses.forget(this.senses.contacts.indexOf(threat));
      this.busyUntil = match.tick + TICK_RATE;
      return this.roam();
    }
    const stale = match.tick - this.plannedAt > 1.5 * TICK_RATE && distanceVec3(steering.goal, threat.position) > 3;
    if (this.activity === 'hunt' && !steering.idle && !stale) return;
    this.activity = 'hunt';
    this.plannedAt = match.tick;
    steering.goTo(threat.position);
  }

  private roam(): void {
    const { match, steering, me } = this;
    if (this.activity === 'roam' && !steering.idle) return;
    this.activity = 'roam';
    const { spawns } = match.arena;
    // In Classic it patrols between the bases, where opponents pass. In Turf, ground anywhere will do.
    const remoteness = (spot: Vec3Like): number =>
      Math.max(distanceVec3(spot, spawns[0][0].position), distanceVec3(spot, spawns[1][0].position));
    const cost = (spot: Vec3Like): number =>
      distanceVec3(spot, me.position) < 4 ? 1000 : match.mode === 'turf' ? 0 : remoteness(spot);
    steering.goTo(this.pickSpot(cost, 4));
    if (steering.idle) this.stepAnywhere();
  }

  private takeCover(threat: Contact): boolean {
    const { match, me } = this;
    let best: Vec3Like | null = null;
    let least = COVER_RANGE;
    setVec3(threat.position.x, threat.position.y + BODY.muzzle, threat.position.z, from);
    for (const spot of this.navigation.spots) {
      const distance = distanceVec3(spot, me.position);
      if (distance >= least || distance < 1.5 || distance > distanceVec3(spot, threat.position)) continue;
      if (!isSegmentBlocked(match.arena.bsp, from, setVec3(spot.x, spot.y + BODY.chest, spot.z, to))) continue;
      least = distance;
      best = spot;
    }
    if (!best) return false;
    this.activity = 'cover';
    this.busyUntil = match.tick + me.reloadTicks;
    this.steering.goTo(best);
    return true;
  }

  private dodge(): boolean {
    if (this.settings.dodge === 0 || this.match.tick < this.busyUntil) return false;
    const ball = this.senses.incomingBall();
    if (!ball || ball.id === this.judgedBall) return false;
    this.judgedBall = ball.id;
    if (this.random() >= this.settings.dodge) return false;
    const { position, velocity } = this.me;
    const across = yawOf(ball.velocity.x, ball.velocity.z) + Math.PI / 2;
    const [x, z] = [-stableSin(across), -stableCos(across)];
    // It goes the way that it is already off the ball's line, counting its own speed.
    const offset =
      x * (position.x + 0.2 * velocity.x - ball.position.x) + z * (position.z + 0.2 * velocity.z - ball.position.z);
    const way = offset < 0 ? -1 : 1;
    if (!this.steering.sidestep(x * way, z * way, 18) && !this.steering.sidestep(-x * way, -z * way, 18)) return false;
    this.activity = 'dodge';
    this.busyUntil = this.match.tick + 18;
    return true;
  }

  private stepAnywhere(): boolean {
    const yaw = randomBetween(this.random, -Math.PI, Math.PI);
    if (!this.steering.sidestep(stableSin(yaw), stableCos(yaw), 18)) return false;
    this.busyUntil = this.match.tick + 18;
    return true;
  }

  /** The cheapest of a few spots drawn at random. */
  private pickSpot(cost: (spot: Vec3Like) => number, draws: number): Vec3Like {
    const { spots } = this.navigation;
    const drawn = Array.from({ length: draws }, () => spots[randomIndex(this.random, spots.length)]);
    return drawn.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best));
  }

  private findBareGround(): void {
    const { me, random } = this;
    const travel = yawOf(me.velocity.x, me.velocity.z);
    this.seesBareGround = false;
    for (let glance = 0; glance < 5 && !this.seesBareGround; glance++) {
      const yaw = (glance < 3 ? me.yaw : travel) + randomBetween(random, -0.2, 0.2) * (1 + glance);
      this.seesBareGround = this.senses.spotBareGround(yaw, randomBetween(random, -0.45, -0.12), this.bareGround);
    }
    if (!this.seesBareGround) return;
    // A glance behind it would be cheating.
    const [x, z] = [this.bareGround.x - me.position.x, this.bareGround.z - me.position.z];
    this.seesBareGround = -x * stableSin(me.yaw) - z * stableCos(me.yaw) > 0.57 * Math.sqrt(x * x + z * z);
  }

  /** A flare shows up somebody who is heard in the dark. */
  private lightUp(place: Vec3Like): void {
    const { match, me } = this;
    setVec3(me.position.x, me.position.y + BODY.eye, me.position.z, from);
    if (match.tick - this.flareAt < FLARE_TICKS || isSegmentBlocked(match.arena.bsp, from, place)) return;
    this.flareAt = match.tick;
    this.input.flare = true;
  }

  private useWeapons(): void {
    const { match, me, threat, aiming, input } = this;
    if (threat && threat.seenSince >= 0) return aiming.engage(threat, match.tick, input);
    const distance =
      threat && match.tick - threat.tick < 2 * TICK_RATE ? distanceVec3(threat.position, me.position) : Infinity;
    if (threat && distance < (match.mode === 'turf' ? 9 : 18)) {
      const error = aiming.aim(
        setVec3(threat.position.x, threat.position.y + BODY.chest, threat.position.z, to),
        input,
      );
      if (match.arena.night && distance > 9 && error < 0.1) this.lightUp(to);
    } else if (this.seesBareGround) aiming.spray(this.bareGround, match.tick, input);
    else {
      if (input.moveX !== 0 || input.moveZ !== 0) aiming.turn(yawOf(input.moveX, input.moveZ), 0, input);
      input.reload = me.ammo[me.weapon] < WEAPONS[me.weapon].hopper * (match.mode === 'turf' ? 0.25 : 0.6);
    }
  }
}
