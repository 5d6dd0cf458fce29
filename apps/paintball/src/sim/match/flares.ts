import { addScaledVec3, addVec3, clamp, copyVec3, lengthVec3, scaleVec3, setVec3 } from '@engine/math';
import { turn } from '../heading';
import { createEvent, type GameEvent } from './events';
import { fall } from './flight';
import { LEVEL, NOTHING, type Hitboxes } from './hitboxes';
import { BODY, FLARE, TICK, postureOf, teamOf } from './rules';
import { createFlare, isInPlay, vector, type Flare, type MatchState, type Player } from './state';

const travel = vector();
const target = vector();

/** Lights the flare that a `throw` event stands for. Past the limit, the oldest goes out. */
export function lightFlare(flares: Flare[], { player, position, direction }: GameEvent, id: number): void {
  const flare = createFlare();
  flare.id = id;
  flare.owner = player;
  copyVec3(position, flare.position);
  scaleVec3(direction, FLARE.speed, flare.velocity);
  if (flares.push(flare) > FLARE.most) flares.shift();
}

/** How brightly a flare of this age burns. */
export function flareBrightness(age: number): number {
  return clamp((FLARE.seconds - age) / FLARE.fadeSeconds, 0, 1);
}

/** Moves and ages every flare by a tick. */
export function stepFlares(hitboxes: Hitboxes, { flares, players, parts }: MatchState, events: GameEvent[]): void {
  for (const flare of flares) {
    flare.age += TICK;
    flare.brightness = flareBrightness(flare.age);
    if (flare.carrier >= 0 && !isInPlay(players[flare.carrier])) {
      flare.carrier = -1;
      flare.stuck = false;
    }
    if (flare.part >= 0) addVec3(flare.position, parts[flare.part].motion, flare.position);
    if (!flare.stuck) fly(hitboxes, flare, players, events);
    if (flare.carrier >= 0) followCarrier(flare, players[flare.carrier]);
  }
  while (flares.length > 0 && flares[0].brightness === 0) flares.shift();
}

/** Puts a flare on the player it is stuck to: inside the capsule, and so never in a wall. */
export function followCarrier({ position, normal }: Flare, carrier: Player): void {
  turn(carrier.yaw, copyVec3(normal, position));
  position.x = carrier.position.x + position.x * (BODY.radius - 0.03);
  position.y = carrier.position.y + postureOf(carrier).chest;
  position.z = carrier.position.z + position.z * (BODY.radius - 0.03);
}

function fly(hitboxes: Hitboxes, flare: Flare, players: readonly Player[], events: GameEvent[]): void {
  const { position, velocity, normal } = flare;
  fall(velocity, travel);
  const length = lengthVec3(travel);
  if (length === 0) return;
  addVec3(position, travel, target);
  hitboxes.follow(players);
  const met = hitboxes.sweepSphere(teamOf(flare.owner), position, target, FLARE.radius);
  flare.stuck = met !== NOTHING;
  const share = flare.stuck ? hitboxes.hit.distance / length : 1;
  if (met === LEVEL) {
    copyVec3(hitboxes.hit.normal, normal);
    flare.part = hitboxes.part;
  } else if (flare.stuck) {
    flare.carrier = met;
    const run = Math.max(1e-9, Math.sqrt(travel.x * travel.x + travel.z * travel.z));
    turn(-players[met].yaw, setVec3(-travel.x / run, 0, -travel.z / run, normal));
  }
  addScaledVec3(position, travel, share, position);
  if (!flare.stuck) return;
  velocity.x = velocity.y = velocity.z = 0;
  events.push(createEvent('stick', flare.owner, position, normal, 0, flare.carrier));
}
