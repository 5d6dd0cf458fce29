import { clamp, distanceVec3, setVec3, wrapAngle, type Vec3Like } from '@engine/math';
import { aimAt } from '../match/aim';
import { createInput, type Input } from '../match/input';
import { BOMB, MARKER, PISTOL, ROLLER, TICK, WEAPONS } from '../match/rules';
import { vector, type Player } from '../match/state';
import type { Contact } from './senses';
import type { SkillSettings } from './skills';

/** Beyond this the marker scatters too widely, and inside it the pistol is too slow. */
const MARKER_RANGE = 9;
/** Inside this it takes out the roller, and inside half of it holds the roller down. */
const ROLLER_RANGE = 3;
/** By weapon: how far off it opens fire, and how far it lets its aim be off, in metres at the target. */
export const REACH = [45, 24, 12, 18];
const TOLERANCE = [0.6, 0.6, 0.9, 1.2];
const BURST_TICKS = 70;

const wanted = createInput();
const point = vector();

/** Works a bot's aim and trigger. Like a person's, its aim takes time to turn and never holds quite still. */
export class Aiming {
  private tremorYaw = 0;
  private tremorPitch = 0;
  private lastShotTick = -Infinity;

  /** @param onlyWeapon - Where it is given, the bot takes out no other. */
  constructor(
    private readonly me: Player,
    private readonly settings: SkillSettings,
    private readonly random: () => number,
    private readonly onlyWeapon?: number,
  ) {}

  /** Lets the aim drift. */
  tremble(): void {
    const { tremor } = this.settings;
    this.tremorYaw += ((2 * this.random() - 1) * tremor - this.tremorYaw) * 0.6;
    this.tremorPitch += ((this.random() - 0.5) * tremor - this.tremorPitch) * 0.6;
  }

  /** Takes out a weapon, if it may, and returns whether it now holds that one. */
  choose(weapon: number, input: Input): boolean {
    input.weapon = this.onlyWeapon ?? weapon;
    return input.weapon === weapon;
  }

  /** Shoots at an opponent in sight, ahead of where they are going. Returns false where they are out of reach. */
  engage(contact: Contact, tick: number, input: Input): boolean {
    const { position, velocity, height, tick: seenAt, seenSince, shielded } = contact;
    const { me, settings } = this;
    const distance = distanceVec3(position, me.position);
    this.choose(this.weaponFor(distance, input.weapon), input);
    const { weapon } = input;
    if (distance > REACH[weapon]) return false;
    const ahead = ((tick - seenAt) * TICK + distance / WEAPONS[weapon].speed) * settings.lead;
    // A bomb that misses still bursts beside the feet.
    const y = position.y + (weapon === BOMB ? 0.2 : height);
    const error = this.aim(setVec3(position.x + velocity.x * ahead, y, position.z + velocity.z * ahead, point), input);
    if (shielded || tick - seenSince < settings.reactionTicks) return true;
    if (weapon === ROLLER && distance < ROLLER_RANGE / 2) input.fire = true;
    else if (error * distance < TOLERANCE[weapon]) this.pullTrigger(tick, input);
    return true;
  }

  /** Sends paint at a place, with the weapon that it holds. */
  spray(place: Vec3Like, tick: number, input: Input): void {
    if (this.aim(place, input) < 0.3) this.pullTrigger(tick, input);
  }

  /** Turns toward the arc that meets a point, and returns the angle that is left to turn. */
  aim(target: Vec3Like, input: Input): number {
    wanted.weapon = input.weapon;
    aimAt(this.me, target, wanted);
    return this.turn(wanted.yaw + this.tremorYaw, wanted.pitch + this.tremorPitch, input);
  }

  /** Turns toward a heading, and returns the angle that is left to turn. */
  turn(yaw: number, pitch: number, input: Input): number {
    const { me } = this;
    const most = this.settings.turnRate * TICK;
    input.yaw = me.yaw + clamp(wrapAngle(yaw - me.yaw), -most, most);
    input.pitch = me.pitch + clamp(pitch - me.pitch, -most, most);
    return Math.abs(wrapAngle(yaw - input.yaw)) + Math.abs(pitch - input.pitch);
  }

  /** It keeps what it holds near the end of a range, since a switch takes time. */
  private weaponFor(distance: number, held: number): number {
    if (this.me.reloadTicks > 0) return held;
    if (distance < (held === ROLLER ? 2 * ROLLER_RANGE : ROLLER_RANGE)) return ROLLER;
    if (held <= MARKER && Math.abs(distance - MARKER_RANGE) < 2) return held;
    return distance < MARKER_RANGE ? MARKER : PISTOL;
  }

  private pullTrigger(tick: number, input: Input): void {
    const { me, settings } = this;
    if (me.reloadTicks > 0 || me.weapon !== input.weapon) return;
    if (WEAPONS[me.weapon].automatic) input.fire = (tick + 9 * me.slot) % BURST_TICKS < settings.burst * BURST_TICKS;
    else if (me.cooldownTicks <= 1 && !me.triggerSpent && tick - this.lastShotTick >= settings.triggerTicks) {
      input.fire = true;
      this.lastShotTick = tick;
    }
  }
}
