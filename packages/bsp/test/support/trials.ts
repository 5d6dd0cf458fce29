// Seeded trials against brute force. The tests run a few, and the soak command a million.
import { createCharacter, createHit, moveCharacter, raycast, raycastAny, sweepShape, type Bsp } from '@engine/bsp';
import { createRandom, randomDirection } from '@engine/math';
import { Quaternion, Vector3 } from 'three';
import { segmentToTriangle, vec, type Oracle } from './oracle';

const UP = new Vector3(0, 1, 0);
const hit = createHit();

class Dice {
  readonly random: () => number;

  constructor(
    private readonly oracle: Oracle,
    seed: number | string,
  ) {
    this.random = createRandom(seed);
  }

  pick<T>(list: readonly T[]) {
    return list[Math.floor(this.random() * list.length)];
  }

  /** A corner, a point of an edge, or a point within a face. */
  target() {
    const { a, b, c } = this.oracle.triangles[this.pick(this.oracle.real)];
    const [p, q, r] = this.pick([
      [a, b, c],
      [b, c, a],
      [c, a, b],
    ]);
    const onEdge = p.clone().lerp(q, this.pick([0, 0.5, this.random()]));
    return this.random() < 0.6 ? onEdge : onEdge.lerp(r, this.random());
  }

  /** Often with one or two zeros, so that it lies in planes of the tree. */
  direction() {
    const direction = randomDirection(this.random, new Vector3());
    for (let i = 0; i < 2; i++) if (this.random() < 0.25) direction[this.pick(['x', 'y', 'z'])] = 0;
    return direction.normalize();
  }
}

const show = (values: object) => JSON.stringify(values);

/**
 * A ray agrees if it misses nothing that exact arithmetic hits, and its hit lies on the triangle it names. The one
 * exception is a triangle seen edge on, to within rounding, whose crossing has no defined place.
 */
export function rayTrials(bsp: Bsp, oracle: Oracle, count: number, seed: number | string) {
  const dice = new Dice(oracle, seed);
  const failures: string[] = [];
  let hits = 0;
  for (let i = 0; i < count; i++) {
    const target = dice.target();
    const from = target.clone().addScaledVector(dice.direction(), dice.pick([0.5, 2, 8]));
    const to = target.clone().multiplyScalar(2).sub(from);
    const direction = to.clone().sub(from);
    const length = direction.length();
    const slopeTo = (triangle) => Math.abs(oracle.triangles[triangle].getNormal(new Vector3()).dot(direction)) / length;
    const isHit = raycast(bsp, from, direction, length, hit);
    const reached = isHit ? hit.distance : Infinity;
    const missed = oracle
      .crossings(from, to)
      .find(
        ({ triangle, distance }) => slopeTo(triangle) > 1e-9 && distance < reached - 1e-7 - 1e-11 / slopeTo(triangle),
      );
    const point = from.clone().addScaledVector(direction, reached / length);
    const isReal = !isHit || (oracle.distanceToPoint(hit.triangle, point) < 1e-8 && point.distanceTo(hit.point) < 1e-9);
    if (isHit) hits++;
    if (missed || !isReal || raycastAny(bsp, from, direction, length) !== isHit) {
      failures.push(show({ seed, i, from, direction, missed, isReal, hit }));
    }
  }
  return { failures, hits };
}

/** A sweep agrees if its path up to the hit overlaps nothing, and there it touches the triangle that it names. */
export function sweepTrials(bsp: Bsp, oracle: Oracle, count: number, seed: number | string) {
  const dice = new Dice(oracle, seed);
  const failures: string[] = [];
  let hits = 0;
  for (let i = 0; i < count; i++) {
    const radius = dice.pick([0.02, 0.25, 0.05 + dice.random() * 0.3]);
    const halfLength = dice.pick([0, 0.5, dice.random() * 0.6]);
    const rotation = new Quaternion().setFromUnitVectors(UP, dice.pick([UP, dice.direction()]));
    const half = UP.clone().applyQuaternion(rotation).multiplyScalar(halfLength);
    const away = dice.direction();
    // Aimed with its middle or an end straight at the target, or so as just to graze it.
    const target = dice.target().addScaledVector(half, dice.pick([0, 1]));
    if (dice.random() < 0.3) target.addScaledVector(away.clone().cross(dice.direction()).normalize(), radius);
    const from = target.clone().addScaledVector(away, dice.pick([0.75, 2]));
    const to = target.clone().addScaledVector(away, -0.5);
    const isHit = sweepShape(
      bsp,
      from,
      to,
      { kind: 'capsule', radius, height: 2 * (radius + halfLength), rotation },
      hit,
    );
    const end = isHit ? from.clone().addScaledVector(away, -hit.distance) : to;
    const intrusion = radius - oracle.sweptDistance(from, end, half, radius);
    let agrees = isHit && hit.depth > 0 ? hit.distance === 0 && intrusion > 0.9e-6 : intrusion < 2.1e-6;
    if (isHit) {
      const distance = segmentToTriangle(end.clone().sub(half), end.clone().add(half), oracle.triangles[hit.triangle]);
      agrees &&= Math.abs(distance - Math.max(0, radius - hit.depth)) < (hit.distance > 0 ? 1e-8 : 1.1e-6);
      agrees &&= distance < 1e-9 || oracle.distanceToPoint(hit.triangle, vec(hit.point)) < 1e-8;
      if (hit.distance > 0) hits++;
    }
    if (!agrees) failures.push(show({ seed, i, from, to, radius, half, intrusion, isHit, hit }));
  }
  return { failures, hits };
}

/**
 * Walks, falls and jumps at random. After each move the capsule must overlap nothing, and must not have come through a
 * wall. Where brute force finds a way that is clear, the character must be able to take it.
 */
export function characterTrials(bsp: Bsp, oracle: Oracle, count: number, seed: number | string) {
  const dice = new Dice(oracle, seed);
  const character = createCharacter();
  const { position, radius, height } = character;
  const half = new Vector3(0, height / 2 - radius, 0);
  const centreOf = (feet) => vec(feet).addScaledVector(UP, height / 2);
  const failures: string[] = [];
  let [walled, heading, fall] = [0, new Vector3(), 0];
  for (let i = 0; i < count; i++) {
    while (i % 100 === 0) {
      Object.assign(position, dice.target().addScaledVector(dice.direction(), 0.6));
      if (oracle.sweptDistance(centreOf(position), centreOf(position), half, radius) === radius) break;
    }
    if (i % 100 === 0 || dice.random() < 0.1) {
      heading = dice
        .direction()
        .setY(0)
        .multiplyScalar(dice.pick([0.01, 0.08, 0.08, 0.25, 1.5]));
    }
    if (character.grounded || character.hitCeiling || i % 100 === 0) fall = dice.random() < 0.05 ? -0.15 : 0;
    const displacement = heading.clone().setY(-(fall += 0.01));
    const from = vec(position);
    moveCharacter(bsp, character, displacement);
    const centre = centreOf(position);
    const fail = (fault) => failures.push(show({ fault, seed, i, from, displacement, to: position }));
    if (oracle.sweptDistance(centre, centre, half, radius) < radius) fail('in a wall');
    if (cameThrough(oracle, centreOf(from), centre, half, radius)) fail('beyond a wall');
    if (character.hitWall) walled++;
    if (from.distanceTo(position) > 0.01 * heading.length() || !character.hitWall) continue;
    if (isStuck(bsp, oracle, character, centre, half)) fail('stuck');
  }
  return { failures, walled };
}

/** A move may round a corner or go over a step, so it came through only if no path with one bend joins its ends. */
function cameThrough(oracle: Oracle, from: Vector3, to: Vector3, half: Vector3, radius: number) {
  if (oracle.crossings(from, to).length === 0) return false;
  const reach = from.distanceTo(to) / 2;
  const bends = WAYS.flatMap((way) => [radius, reach].map((by) => from.clone().lerp(to, 0.5).addScaledVector(way, by)));
  return ![...bends, from.clone().add(half)].some(
    (bend) => oracle.crossings(from, bend).length + oracle.crossings(bend, to).length === 0,
  );
}

const WAYS = Array.from(
  { length: 27 },
  (_, i) => new Vector3((i % 3) - 1, 1 - Math.floor(i / 9), (Math.floor(i / 3) % 3) - 1),
)
  .filter((way) => way.lengthSq() > 0)
  .map((way) => way.normalize());

/** Stuck is when some way is clear by brute force, and the character gets nowhere by any way that is open to it. */
function isStuck(bsp: Bsp, oracle: Oracle, character, centre: Vector3, half: Vector3) {
  const start = vec(character.position);
  const copy = createCharacter({ position: start });
  moveCharacter(bsp, copy, { x: 0, y: -0.05, z: 0 });
  if (start.distanceTo(copy.position) > 0.002) return false;
  // It cannot fall, so it must be grounded: otherwise a game would never let it jump.
  if (!copy.grounded) return true;
  const leaves = (way) => {
    Object.assign(copy.position, start);
    moveCharacter(bsp, copy, way.clone().multiplyScalar(0.1));
    return start.distanceTo(copy.position) > 0.05;
  };
  const { radius } = character;
  const isClear = (way) =>
    oracle.sweptDistance(centre, centre.clone().addScaledVector(way, 0.1), half, 2 * radius) > radius * 1.009;
  return !WAYS.some(leaves) && WAYS.some(isClear);
}
