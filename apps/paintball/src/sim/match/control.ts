import { createCharacter, moveCharacter } from '@engine/bsp';
import { copyVec3, stableCos, stableSin, type Vec3Like } from '@engine/math';
import { randomOf } from '../stateless-random';
import { facing, muzzleOf } from './aim';
import { createEvent, type GameEvent } from './events';
import type { Input } from './input';
import { BODY, FLARE, MOTION, SWITCH_TICKS, TICK, TICK_RATE, WEAPONS, type Mode } from './rules';
import type { MatchArena } from './match-arena';
import { vector, type Player } from './state';

/** What a player's own tick depends on, besides the player and the input. */
export interface Surroundings {
  arena: MatchArena;
  seed: number;
  mode: Mode;
}

// A move depends on the character's position alone, so one character serves every player.
const character = createCharacter({ position: vector(), ...BODY });
const displacement = vector();
const muzzle = vector();
const direction = vector();

/**
 * Steps what a player does alone: walking, jumping and working the weapons. The server and prediction both run it.
 * Balls and flares are left to whoever reads the `shot` and `throw` events.
 */
export function controlPlayer(world: Surroundings, player: Player, input: Input, events: GameEvent[]): void {
  player.yaw = input.yaw;
  player.pitch = input.pitch;
  accelerate(world.arena, player, input);
  if (input.jump && player.grounded) {
    player.velocity.y = MOTION.jump;
    events.push(createEvent('jump', player.slot, player.position));
  }
  move(world.arena, player, events);
  workWeapon(world.seed, player, input, events);

  if (player.flareTicks > 0) player.flareTicks--;
  if (input.flare && player.flareTicks === 0) {
    player.flareTicks = (world.mode === 'free' ? 0.4 : 5) * TICK_RATE;
    facing(player.yaw, player.pitch + FLARE.loft * stableCos(player.pitch), direction);
    events.push(createEvent('throw', player.slot, muzzleOf(player, muzzle), direction));
  }
}

function accelerate({ sandPit }: MatchArena, { position, velocity, grounded }: Player, input: Input): void {
  const { x, z } = position;
  const inSand =
    sandPit !== null && grounded && x > sandPit.min.x && x < sandPit.max.x && z > sandPit.min.z && z < sandPit.max.z;
  const speed =
    (inSand ? MOTION.sandSpeed : MOTION.speed) /
    Math.max(1, Math.sqrt(input.moveX * input.moveX + input.moveZ * input.moveZ));
  const dx = input.moveX * speed - velocity.x;
  const dz = input.moveZ * speed - velocity.z;
  const most = (grounded ? MOTION.groundGrip : MOTION.airGrip) * TICK;
  const share = most / Math.max(most, Math.sqrt(dx * dx + dz * dz));
  velocity.x += dx * share;
  velocity.z += dz * share;
}

function move({ bsp }: MatchArena, player: Player, events: GameEvent[]): void {
  const { position, velocity } = player;
  velocity.y = Math.max(-MOTION.fastestFall, velocity.y - MOTION.gravity * TICK);
  displacement.x = velocity.x * TICK;
  displacement.y = velocity.y * TICK;
  displacement.z = velocity.z * TICK;
  copyVec3(position, character.position);
  moveCharacter(bsp, character, displacement);
  copyVec3(character.position, position);

  const grounded = character.grounded && velocity.y <= 0;
  if (grounded && velocity.y < -3) events.push(createEvent('land', player.slot, position));
  if (grounded || (character.hitCeiling && velocity.y > 0)) velocity.y = 0;
  player.grounded = grounded;
  if (character.hitWall) slideAlong(character.wallNormal, velocity);
}

function slideAlong(wall: Vec3Like, velocity: Vec3Like): void {
  const into = Math.min(0, velocity.x * wall.x + velocity.z * wall.z);
  velocity.x -= into * wall.x;
  velocity.z -= into * wall.z;
}

function workWeapon(seed: number, player: Player, input: Input, events: GameEvent[]): void {
  if (player.cooldownTicks > 0) player.cooldownTicks--;
  if (input.weapon !== player.weapon) {
    player.weapon = input.weapon;
    player.reloadTicks = 0;
    player.cooldownTicks = Math.max(player.cooldownTicks, SWITCH_TICKS);
    events.push(createEvent('switch', player.slot, player.position, undefined, player.weapon));
  }
  const { weapon: held, ammo } = player;
  const weapon = WEAPONS[held];
  if (player.reloadTicks > 0 && --player.reloadTicks === 0) ammo[held] = weapon.hopper;

  if (!input.fire) player.triggerSpent = false;
  else if (player.reloadTicks > 0 || ammo[held] === 0) {
    if (!player.triggerSpent) events.push(createEvent('empty', player.slot, player.position, undefined, held));
    player.triggerSpent = true;
  } else if (player.cooldownTicks === 0 && (weapon.automatic || !player.triggerSpent)) {
    shoot(seed, player, events);
  }

  if (player.reloadTicks === 0 && (ammo[held] === 0 || (input.reload && ammo[held] < weapon.hopper))) {
    player.reloadTicks = weapon.reloadTicks;
    events.push(createEvent('reload', player.slot, player.position, undefined, held));
  }
}

function shoot(seed: number, player: Player, events: GameEvent[]): void {
  const weapon = WEAPONS[player.weapon];
  const stray = weapon.spread * Math.sqrt(randomOf(seed, player.slot, 2 * player.shots));
  const bearing = 2 * Math.PI * randomOf(seed, player.slot, 2 * player.shots + 1);
  facing(player.yaw + stray * stableCos(bearing), player.pitch + stray * stableSin(bearing), direction);
  events.push(createEvent('shot', player.slot, muzzleOf(player, muzzle), direction, player.weapon));
  player.shots++;
  player.ammo[player.weapon]--;
  player.cooldownTicks = weapon.intervalTicks;
  player.triggerSpent = true;
  player.shieldTicks = 0;
}
