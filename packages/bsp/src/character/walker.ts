import { stableCos } from '@engine/math';
import { NearSweeper } from '../near/near-sweeper';
import type { TriangleCache } from '../near/triangle-cache';
import { Pool } from '../pool';
import { Probe } from '../query/probe';
import { testSweep } from '../query/probe-tests';
import { Separator, SNAG } from '../query/separator';
import { visit } from '../query/visit';
import { TOUCH } from '../shape/convex';
import { NONE } from '../space/box-tree';
import { DRIVEN, type Obstacle } from '../space/obstacle';
import { Scope } from '../space/space';
import { Vector } from '../vector';
import { checkSettings, type Character } from './character';
import { Planes } from './planes';

/** A move that has met this many surfaces is in a crowded corner, and ends there. */
export const MAX_CONTACTS = 8;
/** The gap that a character keeps round itself, as a share of its radius. */
export const SKIN = 0.01;
/** How much of the skin a graze may use up. Twice this is the most that it ever does. */
export const SLACK = 0.4;
/** A slope modelled at exactly the limit is walkable, whichever way its corners were rounded. */
const SLOPE_ALLOWANCE_DEGREES = 0.05;

/** A place that a character has reached or is trying out, and what it met on the way. */
export class Stance {
  /** The centre of the capsule. */
  readonly centre = new Vector();
  grounded = false;
  readonly groundNormal = new Vector();
  /** The height of what it stands on, which on the edge of a step is above its feet. */
  groundHeight = 0.5;
  groundTriangle = -1;
  groundOwner: Obstacle | undefined = undefined;
  hitWall = false;
  readonly wallNormal = new Vector();
  /** The height at which it touched that wall. */
  wallHeight = 0.5;
  hitCeiling = false;

  copy(from: Stance): void {
    this.centre.copy(from.centre);
    this.grounded = from.grounded;
    this.groundNormal.copy(from.groundNormal);
    this.groundHeight = from.groundHeight;
    this.groundTriangle = from.groundTriangle;
    this.groundOwner = from.groundOwner;
    this.hitWall = from.hitWall;
    this.wallNormal.copy(from.wallNormal);
    this.wallHeight = from.wallHeight;
    this.hitCeiling = from.hitCeiling;
  }
}

/** A character in the middle of a move. It holds all the state of that move. */
export class Walker extends Stance {
  readonly scope = new Scope();
  /** The capsule, with its skin. */
  readonly probe = new Probe(this.scope);
  /** A point that it sends along a line, to learn about its surroundings without moving. */
  readonly feeler = new Probe(this.scope);
  readonly separator = new Separator(this.scope);
  readonly near = new NearSweeper(this.scope);
  radius = 0.5;
  halfHeight = 0.5;
  skin = 0.5;
  stepHeight = 0.5;
  snapDistance = 0.5;
  /** The cosine and sine of the steepest walkable slope. */
  slopeCosine = 0.5;
  slopeSine = 0.5;
  private slopeDegrees = NaN;

  crushed = false;
  crushTriangle = -1;
  /** What leaves it no room, where that is not the level. */
  crusher: Obstacle | undefined = undefined;
  /** Whether a door has closed over it. It then hangs where it is, and can only walk out. */
  isCaught = false;
  /** Whether the last slide met a wall that may be low enough to step onto. */
  mayStepUp = false;
  /** The first body or character that it ran into from the side. */
  bumped: Obstacle | undefined = undefined;
  readonly bumpNormal = new Vector();

  /** Whether rising ground has just lifted it. */
  wasLifted = false;
  /** In a world: the move that was asked for, and how far the body under it took it first. */
  readonly displacement = new Vector();
  readonly ride = new Vector();

  // What move.ts works with: the move still to be made, one stride of it, and where that stride began.
  readonly rest = new Vector();
  readonly pace = new Vector();
  readonly before = new Vector();
  // stride.ts: where the stride began, where it got without stepping up, and where it was before feeling for ground.
  readonly start = new Stance();
  readonly plain = new Stance();
  readonly airborne = new Stance();
  readonly wish = new Vector();
  readonly vertical = new Vector();
  /** Level, and into the step that is being tried. */
  readonly inward = new Vector();
  // slide.ts and footing.ts.
  /** Everything that was met. */
  readonly surfaces = new Planes(MAX_CONTACTS);
  /** Walls and steep slopes, stood upright: pressing on one must neither lift the character nor drag it down. */
  readonly walls = new Planes(MAX_CONTACTS);
  readonly motion = new Vector();
  readonly ahead = new Vector();
  readonly spare = new Vector();

  constructor() {
    super();
    const { probe, feeler, separator } = this;
    probe.mayLeave = feeler.mayLeave = true;
    feeler.shape.radius = 0;
    feeler.shape.finishSegment();
    feeler.slack = TOUCH;
    separator.shape = probe.shape;
    separator.position = this.centre;
  }

  /** Takes up a character, once `scope` has entered its level. */
  load(character: Character, cache: TriangleCache): void {
    checkSettings(character);
    this.scope.character = character;
    this.scope.mask = character.mask;
    this.scope.meetsCharacters = character.meetsCharacters;
    this.near.cache = cache;
    this.near.ownLeaf = NONE;
    this.radius = character.radius;
    this.halfHeight = character.height / 2;
    this.fitShape();
    this.stepHeight = character.stepHeight;
    this.snapDistance = character.snapDistance;
    if (character.maxSlopeDegrees !== this.slopeDegrees) this.loadSlope(character);
    this.centre.takePoint('position', character.position).y += this.halfHeight;
    this.grounded = this.hitWall = this.hitCeiling = this.crushed = this.isCaught = this.wasLifted = false;
    this.bumped = this.crusher = undefined;
    this.crushTriangle = -1;
  }

  /** Gives the probes its size, once `radius` and `halfHeight` are set. */
  private fitShape(): void {
    const { shape } = this.probe;
    this.skin = this.radius * SKIN;
    this.separator.sweepSlack = this.skin * SLACK;
    shape.radius = this.radius + this.skin;
    shape.half.y = this.halfHeight - this.radius;
    shape.finishSegment();
  }

  /** Changes its size, and leaves its feet where they are. */
  resize(radius: number, height: number): void {
    this.centre.y += height / 2 - this.halfHeight;
    this.radius = radius;
    this.halfHeight = height / 2;
    this.fitShape();
  }

  private loadSlope({ maxSlopeDegrees }: Character): void {
    const cosine = stableCos(((maxSlopeDegrees + SLOPE_ALLOWANCE_DEGREES) * Math.PI) / 180);
    this.slopeDegrees = maxSlopeDegrees;
    this.slopeCosine = cosine;
    this.slopeSine = Math.sqrt(1 - cosine * cosine);
  }

  store(character: Character): void {
    const { position, groundNormal, wallNormal } = character;
    position.x = this.centre.x;
    // Adding and taking away the half height can round, and a character at rest must not drift by even that.
    if (position.y + this.halfHeight !== this.centre.y) position.y = this.centre.y - this.halfHeight;
    position.z = this.centre.z;
    character.grounded = this.grounded;
    character.groundTriangle = this.grounded ? this.groundTriangle : -1;
    character.hitWall = this.hitWall;
    character.hitCeiling = this.hitCeiling;
    character.crushed = this.crushed;
    character.crushTriangle = this.crushTriangle;
    character.fittedHeight = 2 * this.halfHeight;
    character.fittedRadius = this.radius;
    groundNormal.x = this.grounded ? this.groundNormal.x + 0 : 0;
    groundNormal.y = this.grounded ? this.groundNormal.y : 1;
    groundNormal.z = this.grounded ? this.groundNormal.z + 0 : 0;
    wallNormal.x = this.hitWall ? this.wallNormal.x + 0 : 0;
    wallNormal.y = this.hitWall ? this.wallNormal.y + 0 : 0;
    wallNormal.z = this.hitWall ? this.wallNormal.z + 0 : 0;
  }

  /** Lists what the move in `rest` may meet. A sweep that goes farther lists again, so this is only a good guess. */
  gather(): void {
    const { near, centre, rest, radius, skin } = this;
    const { box } = near;
    const length = Math.min(Math.sqrt(rest.x * rest.x + rest.z * rest.z), 2 * radius);
    const tall = this.halfHeight + 4 * skin;
    // A slide keeps within the circle that has the move as its diameter.
    const share = length > 0 ? length / Math.sqrt(rest.x * rest.x + rest.z * rest.z) / 2 : 0;
    const x = centre.x + rest.x * share,
      z = centre.z + rest.z * share,
      wide = 1.2 * radius + length / 2;
    near.origin.copy(centre);
    near.longest = 4 * this.halfHeight;
    const rise = Math.min(near.longest, Math.max(rest.y, this.stepHeight)),
      drop = Math.min(near.longest, Math.max(-rest.y, this.snapDistance + length));
    box[0] = x - wide;
    box[1] = centre.y - tall - drop;
    box[2] = z - wide;
    box[3] = x + wide;
    box[4] = centre.y + tall + rise;
    box[5] = z + wide;
    near.gather();
  }

  /** Moves as far along `motion` as there is room, and returns whether something, now in `probe.contact`, was met. */
  advance(motion: Vector): boolean {
    const { probe, centre } = this;
    probe.start.copy(centre);
    probe.direction.copy(motion);
    probe.slack = this.skin * SLACK;
    probe.launch();
    if (probe.length > 0) this.near.sweep(probe);
    if (!probe.contact.isFound) {
      centre.add(motion);
      return false;
    }
    const { distance } = probe.contact;
    centre.x += probe.direction.x * distance;
    centre.y += probe.direction.y * distance;
    centre.z += probe.direction.z * distance;
    return true;
  }

  /** Sends the feeler from its `start` by its `direction`, and returns whether it met something. */
  feel(): boolean {
    this.feeler.launch();
    this.near.sweep(this.feeler);
    return this.feeler.contact.isFound;
  }

  /** Like {@link feel}, for any distance. It meets only triangles, and tells which way they face. */
  feelAfar(): boolean {
    const { scope, feeler } = this;
    const { softest } = scope;
    scope.softest = DRIVEN;
    feeler.launch();
    visit(feeler, testSweep);
    scope.softest = softest;
    return feeler.contact.isFound;
  }

  /** Straight after {@link gather}: whether something is so deep in the skin that sweeps would snag beside it. */
  isCrowded(): boolean {
    const { probe } = this;
    probe.start.copy(this.centre);
    probe.direction.clear();
    probe.slack = this.skin * SLACK * SNAG;
    return this.near.overlaps(probe);
  }
}

export const walkers = /* @__PURE__ */ new Pool(() => new Walker());
