// Doors, lifts and platforms. All that a part remembers is two integers, so a snapshot can carry it and prediction can
// rewind it. A world's door pushes and carries everybody at once when it is placed, but a page predicts one player and
// the server holds back a player whose input is late. So the parts near a player are put back where they were a tick ago
// and moved again for that player alone, and a player's tick depends on nothing but the player and the parts' integers.
import {
  buildBsp,
  createCharacter,
  createWorld,
  type Body,
  type Bsp,
  type Character,
  type Level,
  type World,
} from '@engine/bsp';
import { scaleVec3, setVec3, subtractVec3, type BoxLike, type Vec3Like } from '@engine/math';
import type { MovingPart } from '../arena/arena';
import { BODY, DOOR_REACH, TICK_RATE } from './rules';
import { createPartState, vector, type PartState, type Player } from './state';

/** What is worked out once from a moving part. */
export interface PartShape {
  bsp: Bsp;
  /** Round the part at the start of its path. */
  box: BoxLike;
  /** Round all of its path. */
  pathBox: BoxLike;
  travelTicks: number;
  waitTicks: number;
}

/** No move of one tick, with the body that makes it, reaches this far from the feet. */
const NEAR = BODY.height + 1;
const TELEPORT = { teleport: true };
const PUSH = { teleport: false };
const NO_IDS: readonly number[] = [];

const shapes = new WeakMap<MovingPart, PartShape>();
const before = vector();

/** A part's collision tree, size and timing in ticks. */
export function shapeOf(part: MovingPart): PartShape {
  let shape = shapes.get(part);
  if (shape) return shape;
  const { positions } = part.mesh;
  const corner = (pick: (a: number, b: number) => number): Vec3Like => {
    const [x, y, z] = [0, 1, 2].map((axis) => positions.filter((_, i) => i % 3 === axis).reduce((a, b) => pick(a, b)));
    return vector({ x, y, z });
  };
  const box = { min: corner(Math.min), max: corner(Math.max) };
  const reach = (end: Vec3Like, pick: (a: number, b: number) => number): Vec3Like => {
    const { x, y, z } = part.travel;
    return vector({ x: end.x + pick(0, x), y: end.y + pick(0, y), z: end.z + pick(0, z) });
  };
  shape = {
    bsp: buildBsp(part.mesh),
    box,
    pathBox: { min: reach(box.min, Math.min), max: reach(box.max, Math.max) },
    travelTicks: Math.max(1, Math.round(part.seconds * TICK_RATE)),
    waitTicks: Math.max(1, Math.round(part.waitSeconds * TICK_RATE)),
  };
  shapes.set(part, shape);
  return shape;
}

/** Sets a state's `offset` from its `ticks`. */
export function placePart(part: MovingPart, { ticks, offset }: PartState): void {
  const { travelTicks, waitTicks } = shapeOf(part);
  // A round trip is a wait, the way out, a wait and the way back.
  const out = part.kind === 'door' ? ticks : Math.min(ticks - waitTicks, 2 * (travelTicks + waitTicks) - ticks);
  const share = Math.max(0, Math.min(1, out / travelTicks));
  scaleVec3(part.travel, share * share * (3 - 2 * share), offset);
}

/** The ticks since a lift or platform last came to rest at its start, or at its far end. */
export function ticksSinceArrival(part: MovingPart, { ticks }: PartState, atFarEnd: boolean): number {
  const { travelTicks, waitTicks } = shapeOf(part);
  const half = travelTicks + waitTicks;
  return atFarEnd ? (ticks + half) % (2 * half) : ticks;
}

/** Moves an arena's parts, and the players that they push and carry. */
export class MovingParts {
  /** One for each of the arena's parts. */
  readonly states: PartState[];
  /** Every player's moves are made with this one character, which is loaded anew each time. */
  readonly character = createCharacter({ position: vector(), ...BODY });
  private readonly world: World<number>;
  private readonly bodies: Body<number>[];

  constructor(
    private readonly bsp: Bsp,
    private readonly parts: readonly MovingPart[],
  ) {
    this.states = parts.map(createPartState);
    this.world = createWorld(bsp);
    this.bodies = parts.map((part, index) => this.world.add({ bsp: shapeOf(part).bsp, data: index }));
    this.world.addCharacter(this.character, { data: -1 });
  }

  /** Rewinds the parts to a snapshot's, or to their start. */
  restore(from?: readonly PartState[]): void {
    this.states.forEach((state, i) => {
      state.ticks = from?.[i]?.ticks ?? 0;
      state.holdTicks = from?.[i]?.holdTicks ?? 0;
      setVec3(0, 0, 0, state.motion);
      placePart(this.parts[i], state);
    });
  }

  /** Moves every part by a tick. Call it before the players' own ticks. */
  step(players: readonly Player[]): void {
    for (let i = 0; i < this.parts.length; i++) {
      const part = this.parts[i];
      const state = this.states[i];
      const { box, travelTicks, waitTicks } = shapeOf(part);
      if (part.kind === 'door') {
        state.holdTicks = isAnyoneAt(box, players) ? waitTicks : Math.max(0, state.holdTicks - 1);
        state.ticks = Math.max(0, Math.min(travelTicks, state.ticks + (state.holdTicks > 0 ? 1 : -1)));
      } else state.ticks = (state.ticks + 1) % (2 * (travelTicks + waitTicks));
      setVec3(state.offset.x, state.offset.y, state.offset.z, before);
      placePart(part, state);
      subtractVec3(state.offset, before, state.motion);
    }
  }

  /** Lets the parts' last move push and carry `character`. Returns the level to move it in for the rest of the tick. */
  carry(): Level {
    const { world, bodies, parts, states, character } = this;
    let near = 0;
    for (let i = 0; i < parts.length; i++) {
      if (!isNear(shapeOf(parts[i]).pathBox, character.position)) continue;
      near |= 1 << i;
      world.place(bodies[i], subtractVec3(states[i].offset, states[i].motion, before), undefined, TELEPORT);
    }
    if (near === 0) return this.bsp;
    character.fittedHeight = character.height;
    character.fittedRadius = character.radius;
    character.crushedBy = NO_IDS;
    for (let i = 0; i < parts.length; i++) {
      if (!(near & (1 << i))) continue;
      world.place(bodies[i], states[i].offset, undefined, PUSH);
      if (character.crushedBy.length > 0 && parts[i].kind !== 'door') this.putOnTop(character, i);
    }
    return world;
  }

  /** Moves `character` among the parts, after `carry`. Returns the part that it then stands on, or -1. */
  move(displacement: Vec3Like): number {
    return this.world.moveCharacter(this.character, displacement)?.data ?? -1;
  }

  private putOnTop(character: Character, index: number): void {
    character.position.y = shapeOf(this.parts[index]).box.max.y + this.states[index].offset.y + 0.01;
    character.crushedBy = NO_IDS;
  }
}

function isAnyoneAt({ min, max }: BoxLike, players: readonly Player[]): boolean {
  for (const { active, hidden, position } of players) {
    const x = Math.max(0, min.x - position.x, position.x - max.x);
    const z = Math.max(0, min.z - position.z, position.z - max.z);
    const isOnItsStorey = position.y > min.y - BODY.height && position.y < max.y;
    if (active && !hidden && isOnItsStorey && x * x + z * z < DOOR_REACH * DOOR_REACH) return true;
  }
  return false;
}

function isNear({ min, max }: BoxLike, { x, y, z }: Vec3Like): boolean {
  return Math.max(min.x - x, x - max.x, min.y - y, y - max.y, min.z - z, z - max.z) < NEAR;
}
