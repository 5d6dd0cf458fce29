import { checkPoint } from '../arguments';
import { Probe, type Obstacles, type Owner } from '../query/probe';
import { testOverlap, testSweep } from '../query/probe-tests';
import { Vector } from '../vector';
import { checkSettings, type Character } from './character';

/** The gap that a character keeps round itself, as a share of its radius. */
const SKIN = 0.01;
/** How much of the skin a graze may use up. Twice this is the most that it ever does. */
const SLACK = 0.4;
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
  groundOwner: Owner | undefined = undefined;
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

/** A character in the middle of a move. */
export class Walker extends Stance {
  obstacles: Obstacles = { visit() {} };
  readonly probe = new Probe();
  radius = 0.5;
  halfHeight = 0.5;
  skin = 0.5;
  stepHeight = 0.5;
  snapDistance = 0.5;
  /** The cosine and sine of the steepest walkable slope. */
  slopeCosine = 0.5;
  slopeSine = 0.5;
  private slopeDegrees = NaN;

  load(obstacles: Obstacles, character: Character): void {
    checkSettings(character);
    checkPoint('position', character.position);
    const { probe } = this;
    this.obstacles = obstacles;
    this.radius = character.radius;
    this.halfHeight = character.height / 2;
    this.skin = character.radius * SKIN;
    this.stepHeight = character.stepHeight;
    this.snapDistance = character.snapDistance;
    if (character.maxSlopeDegrees !== this.slopeDegrees) this.loadSlope(character);
    this.centre.take(character.position).y += this.halfHeight;
    this.grounded = this.hitWall = this.hitCeiling = false;
    probe.mask = character.mask;
    probe.mayLeave = true;
    probe.shape.radius = this.radius + this.skin;
    probe.shape.half.clear().y = this.halfHeight - this.radius;
    probe.shape.finishSegment();
  }

  /** By its series, since engines may round Math.cos differently, and a move must give the same bits in all. */
  private loadSlope({ maxSlopeDegrees }: Character): void {
    const angle = ((maxSlopeDegrees + SLOPE_ALLOWANCE_DEGREES) * Math.PI) / 180;
    let cosine = 1;
    for (let n = 20; n > 0; n -= 2) cosine = 1 - (cosine * angle * angle) / (n * (n - 1));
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
    groundNormal.x = this.grounded ? this.groundNormal.x + 0 : 0;
    groundNormal.y = this.grounded ? this.groundNormal.y : 1;
    groundNormal.z = this.grounded ? this.groundNormal.z + 0 : 0;
    wallNormal.x = this.hitWall ? this.wallNormal.x + 0 : 0;
    wallNormal.y = this.hitWall ? this.wallNormal.y + 0 : 0;
    wallNormal.z = this.hitWall ? this.wallNormal.z + 0 : 0;
  }

  /** Moves as far along `motion` as there is room, and returns whether something, now in `probe.contact`, was met. */
  advance(motion: Vector): boolean {
    const { probe, centre } = this;
    probe.start.copy(centre);
    probe.direction.copy(motion);
    probe.slack = this.skin * SLACK;
    probe.launch();
    if (probe.length > 0) this.obstacles.visit(probe, testSweep);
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

  /** Whether something is so deep in the skin that sweeps would snag beside it. The deepest is in `probe.contact`. */
  isCrowded(): boolean {
    const { probe } = this;
    probe.start.copy(this.centre);
    probe.direction.clear();
    probe.slack = this.skin * SLACK * 0.9;
    probe.launch();
    this.obstacles.visit(probe, testOverlap);
    return probe.contact.isFound;
  }
}
