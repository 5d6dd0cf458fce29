import { clamp, distanceVec3, setVec3, wrapAngle, type Vec3Like } from '@engine/math';
import { aimAt } from '../match/aim';
import { createInput, type Input } from '../match/input';
import { MARKER, PISTOL, TICK, WEAPONS } from '../match/rules';
import { vector, type Player } from '../match/state';
import type { Contact } from './senses';
import type { SkillSettings } from './skills';

/** Beyond this the marker scatters too widely, and inside it the pistol is too slow. */
const MARKER_RANGE = 9;
const BURST_TICKS = 70;

const wanted = createInput();
const point = vector();

/** Works a bot's aim and trigger. Like a person's, its aim takes time to turn and never holds quite still. */
export class Aiming {
  private tremorYaw = 0;
  private tremorPitch = 0;
  private lastShotTick = -Infinity;

  constructor(
    private readonly me: Player,
    private readonly settings: SkillSettings,
    private readonly random: () => number,
  ) {}

  /** Lets the aim drift. */
  tremble(): void {
    const { tremor } = this.settings;
    this.tremorYaw += ((2 * this.random() - 1) * tremor - this.tremorYaw) * 0.6;
    this.tremorPitch += ((this.random() - 0.5) * tremor - this.tremorPitch) * 0.6;
  }

  /** Shoots at an opponent in sight, ahead of where they are going. */
  engage({ position, velocity, height, tick: seenAt, seenSince, shielded }: Contact, tick: number, input: Input): void {
    const { me, settings } = this;
    const distance = distanceVec3(position, me.position);
    if (me.reloadTicks === 0 && Math.abs(distance - MARKER_RANGE) > 2)
      input.weapon = distance < MARKER_RANGE ? MARKER : PISTOL;
    const ahead = ((tick - seenAt) * TICK + distance / WEAPONS[input.weapon].speed) * settings.lead;
    setVec3(position.x + velocity.x * ahead, position.y + height, position.z + velocity.z * ahead, point);
    const error = this.aim(point, input);
    if (!shielded && tick - seenSince >= settings.reactionTicks && error * distance < 0.6)
      this.pullTrigger(tick, input);
  }

  /** Sprays a place on the ground. */
  spray(place: Vec3Like, tick: number, input: Input): void {
    input.weapon = MARKER;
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

  private pullTrigger(tick: number, input: Input): void {
    const { me, settings } = this;
    if (me.reloadTicks > 0) return;
    if (input.weapon === MARKER) input.fire = (tick + 9 * me.slot) % BURST_TICKS < settings.burst * BURST_TICKS;
    else if (me.cooldownTicks <= 1 && tick - this.lastShotTick >= settings.triggerTicks) {
      input.fire = true;
      this.lastShotTick = tick;
    }
  }
}
