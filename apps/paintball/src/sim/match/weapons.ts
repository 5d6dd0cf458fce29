import { stableCos, stableSin } from '@engine/math';
import { randomOf } from '../stateless-random';
import { facing, muzzleOf, spreadOf } from './aim';
import { createEvent, type GameEvent } from './events';
import type { Input } from './input';
import { OWN_PAINT, RECOIL, REFILL, ROLL, ROLLER, SWITCH_TICKS, WEAPONS } from './rules';
import { vector, type Player } from './state';

const muzzle = vector();
const direction = vector();

/** Switches, refills, fires, rolls and reloads for a tick. */
export function workWeapon(seed: number, player: Player, input: Input, events: GameEvent[]): void {
  if (player.cooldownTicks > 0) player.cooldownTicks--;
  if (player.recoilTicks > 0) player.recoilTicks--;
  if (input.weapon !== player.weapon) {
    player.weapon = input.weapon;
    player.reloadTicks = player.pulls = player.refill = 0;
    player.cooldownTicks = Math.max(player.cooldownTicks, SWITCH_TICKS);
    events.push(createEvent('switch', player.slot, player.position, undefined, player.weapon));
  }
  const { weapon: held, ammo } = player;
  const weapon = WEAPONS[held];
  if (player.reloadTicks > 0 && --player.reloadTicks === 0) ammo[held] = weapon.hopper;
  if (!input.fire) refill(player);

  const isPulled = input.fire && !player.triggerSpent;
  const isLoaded = player.reloadTicks === 0 && ammo[held] > 0;
  player.triggerSpent = input.fire;
  if (isPulled && !isLoaded) events.push(createEvent('empty', player.slot, player.position, undefined, held));
  if (!isLoaded || player.outTicks > 0 || (!input.fire && !weapon.keepsClicks)) player.pulls = 0;
  else if (isPulled) player.pulls = Math.min(player.pulls + 1, ammo[held]);
  if (isLoaded && player.cooldownTicks === 0 && (player.pulls > 0 || (input.fire && weapon.automatic))) {
    shoot(seed, player, events);
  }

  player.rolling = held === ROLLER && input.fire && isLoaded && ammo[held] > 0 && player.grounded;
  if (player.rollTicks > 0) player.rollTicks--;
  if (player.rolling && player.rollTicks === 0) roll(player, events);

  if (player.reloadTicks === 0 && (ammo[held] === 0 || (input.reload && ammo[held] < weapon.hopper))) {
    player.reloadTicks = weapon.reloadTicks;
    events.push(createEvent('reload', player.slot, player.position, undefined, held));
  }
}

/** Paint underfoot fills the hopper, and a full hopper ends a reload. */
function refill(player: Player): void {
  const { weapon: held, ammo } = player;
  const { hopper } = WEAPONS[held];
  if (ammo[held] === hopper || player.footing !== OWN_PAINT || !(player.grounded || player.climbing)) return;
  // Counted in whole parts of a ball, so that a snapshot carries it exactly.
  player.refill += hopper * (player.sliding ? REFILL.slidingGain : 1);
  ammo[held] = Math.min(hopper, ammo[held] + Math.floor(player.refill / REFILL.ticks));
  player.refill %= REFILL.ticks;
  if (ammo[held] === hopper) player.reloadTicks = player.refill = 0;
}

function shoot(seed: number, player: Player, events: GameEvent[]): void {
  const { slot, weapon: held, ammo } = player;
  const weapon = WEAPONS[held];
  const count = Math.min(weapon.balls, ammo[held]);
  for (let ball = 0; ball < count; ball++, player.shots++) {
    const stray = spreadOf(player, held) * Math.sqrt(randomOf(seed, slot, 2 * player.shots));
    const bearing = 2 * Math.PI * randomOf(seed, slot, 2 * player.shots + 1);
    const yaw = player.yaw + weapon.fan * (ball - (count - 1) / 2);
    facing(yaw + stray * stableCos(bearing), player.pitch + stray * stableSin(bearing), direction);
    events.push(createEvent('shot', slot, muzzleOf(player, muzzle), direction, held));
  }
  ammo[held] -= count;
  player.cooldownTicks = weapon.intervalTicks;
  if (weapon.keepsClicks) player.recoilTicks = Math.min(RECOIL.mostTicks, player.recoilTicks + RECOIL.ticks);
  player.pulls = Math.max(0, player.pulls - 1);
  player.shieldTicks = 0;
}

function roll(player: Player, events: GameEvent[]): void {
  const { x, z } = player.velocity;
  if (x * x + z * z < ROLL.leastSpeed * ROLL.leastSpeed) return;
  player.rollTicks = ROLL.intervalTicks;
  player.ammo[ROLLER]--;
  player.shieldTicks = 0;
  events.push(createEvent('roll', player.slot, player.position, facing(player.yaw, 0, direction), ROLLER));
}
