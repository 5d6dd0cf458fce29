import { composeMat4, copyVec3, createMat4, createVec3, crossVec3, lengthVec3, scaleVec3, setVec3 } from '@engine/math';
import type { Vec3Like } from '@engine/math';
import { tanDegrees } from '../erosion/rule';
import { checkPoint, checkRange } from '../field/checks';
import type { World } from '../field/world';
import { BOTTOM, FLOOR, LEVEL, NEXT, OWNER, TOP, UNIT } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { unitInertia } from './inertia';
import type { Solid } from './solid';

/** How a body bears on the sand. */
export interface SandContact {
  /** The area that touches, seen from above, in square metres. */
  area: number;
  /** The furthest that it has pressed the sand down, in metres. */
  sinkage: number;
  /** The load, in newtons, that the sand bears before it yields further, by Bekker's law. */
  force: number;
  /** The centre of that pressure. */
  centre: Vec3Like;
}

/** What a physics engine knows of a body. */
export interface SandMotion {
  /** In kilograms. */
  mass: number;
  /** Of the centre of mass, in metres a second. */
  velocity: Vec3Like;
  /** In radians a second, about the world's axes. Leave it out for a body that cannot turn. */
  angularVelocity?: Vec3Like;
  /** The moments of inertia about the body's own axes. @defaultValue those of its mesh, as an even solid */
  inertia?: Vec3Like;
  /** In the world. @defaultValue the body's position */
  centreOfMass?: Vec3Like;
  /** What all other forces add to its velocity in a second. @defaultValue the field's gravity, downwards */
  acceleration?: Vec3Like;
}

/** What the sand does to a body over one step. */
export interface SandReaction {
  /** In newtons, at the centre of mass. */
  force: Vec3Like;
  /** In newton metres. */
  torque: Vec3Like;
}

// A sample: a column where the body's underside is near sand. Lengths are in metres.
const X = 0;
const Y = 1;
const Z = 2;
const GAP = 3;
const SINKAGE = 4;
const IMPULSE = 5;
/** The underside's slope. */
const SLOPE_X = 6;
const SLOPE_Z = 7;
const SAMPLE = 8;

const MOST_SAMPLES = 160;
const ITERATIONS = 24;
/** A gap under this many cells counts as touching. */
const TOUCHING = 1 / 16;
const STEEPEST = 4;
/** The mean distance of a contact from its middle, as a share of its width. */
const DRAG_ARM = 0.3;
const ZERO = createVec3();
const ONE = createVec3(1, 1, 1);

/** How far the underside of a body's span lies above that of its span in another column, in cells, or NaN. */
function riseTo(grid: SpanGrid, x: number, z: number, span: number): number {
  const { words } = grid.heap;
  for (let pocket = words[grid.groundAt(x, z) + NEXT]; pocket; pocket = words[pocket + NEXT]) {
    const rise = (words[pocket + BOTTOM] - words[span + BOTTOM]) / UNIT;
    if (words[pocket + OWNER] === words[span + OWNER] && Math.abs(rise) < STEEPEST) return rise;
  }
  return NaN;
}

function slopeOf(grid: SpanGrid, x: number, z: number, stepX: number, stepZ: number, span: number): number {
  const ahead = riseTo(grid, x + stepX, z + stepZ, span);
  const behind = -riseTo(grid, x - stepX, z - stepZ, span);
  return Number.isNaN(ahead + behind) ? ahead || behind || 0 : (ahead + behind) / 2;
}

/**
 * The forces between a body and the sand under it. Bekker's pressure is too stiff to apply as it is: a light body
 * would be shot out of the ground. So it serves as the most that each column can give, and an impulse solver takes
 * just what stops the body within that.
 */
export class Bearing {
  private readonly samples: number[] = [];
  private length = 0;
  /** Bekker's k_c / b + k_φ for the samples' width. */
  private modulus = 0.5;
  private readonly touch: SandContact = { area: 0, sinkage: 0, force: 0, centre: createVec3() };
  private readonly result: SandReaction = { force: createVec3(), torque: createVec3() };
  private readonly velocity = createVec3();
  private readonly spin = createVec3();
  private readonly arm = createVec3();
  private readonly slip = createVec3();
  private readonly friction = createVec3();
  /** The impulse so far against turning. */
  private readonly drag = createVec3();
  private readonly frame = createMat4();
  /** In the world's axes. */
  private readonly inverseInertia = new Float64Array(9);
  private inverseMass = 0.5;
  private unitInertia?: Vec3Like;

  constructor(
    private readonly world: World,
    private readonly solid: Solid,
  ) {}

  contact(): SandContact {
    const { samples, touch, world } = this;
    const cellArea = world.cellSize * world.cellSize;
    this.gather(TOUCHING * world.cellSize);
    touch.area = (this.length / SAMPLE) * cellArea;
    touch.force = touch.sinkage = 0;
    const centre = setVec3(0, 0, 0, touch.centre);
    for (let at = 0; at < this.length; at += SAMPLE) {
      const force = this.modulus * samples[at + SINKAGE] ** world.material.sinkageExponent * cellArea;
      touch.force += force;
      touch.sinkage = Math.max(touch.sinkage, samples[at + SINKAGE]);
      centre.x += samples[at + X] * force;
      centre.y += samples[at + Y] * force;
      centre.z += samples[at + Z] * force;
    }
    if (touch.force > 0) scaleVec3(centre, 1 / touch.force, centre);
    else copyVec3(this.solid.state.pose.position, centre);
    return touch;
  }

  reaction(motion: SandMotion, dt: number): SandReaction {
    const { world, solid, result, velocity, spin } = this;
    const { cellSize } = world;
    const centre = checkPoint('centreOfMass', motion?.centreOfMass ?? solid.state.pose.position);
    this.readMotion(motion, checkRange('dt, in seconds,', dt, 1e-6, 60));
    setVec3(0, 0, 0, result.force);
    setVec3(0, 0, 0, result.torque);
    setVec3(0, 0, 0, this.friction);
    setVec3(0, 0, 0, this.drag);

    this.gather((lengthVec3(velocity) + lengthVec3(spin) * solid.shape.radius * cellSize) * dt + TOUCHING * cellSize);
    const area = cellSize * cellSize * this.thin();
    const count = this.length / SAMPLE;
    // Taken row by row, the columns at one edge would take the whole load and tip the body. A prime stride scatters them.
    const stride = count % 61 === 0 ? 67 : 61;
    for (let iteration = 0; iteration < ITERATIONS && count > 0; iteration++) {
      // The sand never springs back, so any sinking left over would add up from step to step. The end only adds support.
      const isLast = iteration >= ITERATIONS - 2;
      for (let i = 0; i < count; i++)
        this.support(((i * stride + (count >> 1)) % count) * SAMPLE, centre, area, dt, isLast);
      if (!isLast) this.resistSliding(centre, area, dt);
    }
    scaleVec3(result.force, 1 / dt, result.force);
    scaleVec3(result.torque, 1 / dt, result.torque);
    return result;
  }

  private readMotion({ mass, velocity, angularVelocity, inertia, acceleration }: SandMotion, dt: number): void {
    const { world, solid, inverseInertia } = this;
    this.inverseMass = 1 / checkRange('mass', mass, 1e-12, 1e15);
    checkPoint('velocity', velocity);
    const { x, y, z } = acceleration
      ? checkPoint('acceleration', acceleration)
      : setVec3(0, -world.settings.gravity, 0, this.arm);
    setVec3(velocity.x + x * dt, velocity.y + y * dt, velocity.z + z * dt, this.velocity);
    copyVec3(checkPoint('angularVelocity', angularVelocity ?? ZERO), this.spin);
    inverseInertia.fill(0);
    if (!angularVelocity) return;

    const own = scaleVec3((this.unitInertia ??= unitInertia(solid.shape)), mass * world.cellSize ** 2, this.arm);
    const moments = inertia ? checkPoint('inertia', inertia) : own;
    const frame = composeMat4(ZERO, solid.state.pose.rotation, ONE, this.frame);
    for (let axis = 0; axis < 3; axis++) {
      const moment = axis === 0 ? moments.x : axis === 1 ? moments.y : moments.z;
      for (let i = 0; i < 9 && moment > 0; i++) {
        inverseInertia[i] += (frame[4 * axis + (i % 3)] * frame[4 * axis + ((i / 3) | 0)]) / moment;
      }
    }
  }

  /** Lists the columns where sand is within `reach` of the body's underside. */
  private gather(reach: number): void {
    const { world, samples } = this;
    const { grid, cellSize, origin, unitHeight, material } = world;
    const { raster, id } = this.solid;
    const { words } = grid.heap;
    let minX = raster.x1;
    let maxX = 0;
    let minZ = raster.z1;
    let maxZ = 0;
    this.length = 0;
    for (let z = raster.z0; z < raster.z1; z++) {
      for (let x = raster.x0; x < raster.x1; x++) {
        let below = grid.groundAt(x, z);
        for (let above = words[below + NEXT]; above; below = above, above = words[above + NEXT]) {
          const top = words[below + TOP];
          const gap = (words[above + BOTTOM] - top) * unitHeight;
          if (words[above + OWNER] !== id || gap > reach || top === words[below + FLOOR]) continue;
          // Its own load does not hold it up.
          if (below !== grid.groundAt(x, z) && words[below + OWNER] === id) continue;
          samples[this.length++] = origin.x + (x + 0.5) * cellSize;
          samples[this.length++] = origin.y + top * unitHeight + gap;
          samples[this.length++] = origin.z + (z + 0.5) * cellSize;
          samples[this.length++] = gap;
          samples[this.length++] = Math.max(0, words[above + LEVEL] - top) * unitHeight;
          samples[this.length++] = 0;
          samples[this.length++] = slopeOf(grid, x, z, 1, 0, above);
          samples[this.length++] = slopeOf(grid, x, z, 0, 1, above);
          minX = Math.min(minX, x);
          maxX = Math.max(maxX, x);
          minZ = Math.min(minZ, z);
          maxZ = z;
        }
      }
    }
    const width = (Math.max(0, Math.min(maxX - minX, maxZ - minZ)) + 1) * cellSize;
    this.modulus = material.cohesionModulus / width + material.frictionModulus;
  }

  /** Keeps an even scatter of the samples, and gives how many columns each then stands for. */
  private thin(): number {
    const { samples } = this;
    const count = this.length / SAMPLE;
    if (count <= MOST_SAMPLES) return 1;
    for (let i = 0; i < MOST_SAMPLES; i++) {
      // From each run of columns, the nearest to the sand: missing those that touch would let the body creep down.
      const first = Math.floor((i * count) / MOST_SAMPLES);
      const run = Math.floor(((i + 1) * count) / MOST_SAMPLES) - first;
      let from = (first + (i % run)) * SAMPLE;
      for (let at = first * SAMPLE; at < (first + run) * SAMPLE; at += SAMPLE)
        if (samples[at + GAP] < samples[from + GAP]) from = at;
      for (let field = 0; field < SAMPLE; field++) samples[i * SAMPLE + field] = samples[from + field];
    }
    this.length = MOST_SAMPLES * SAMPLE;
    return count / MOST_SAMPLES;
  }

  private support(at: number, centre: Vec3Like, area: number, dt: number, onlyAdd: boolean): void {
    const { samples, spin, velocity, inverseInertia: inverse, inverseMass } = this;
    // The push is along the underside's normal, (x, 1, z), so a ball that spins in its hollow feels none.
    const x = -samples[at + SLOPE_X];
    const z = -samples[at + SLOPE_Z];
    const armX = samples[at + X] - centre.x;
    const armY = samples[at + Y] - centre.y;
    const armZ = samples[at + Z] - centre.z;
    const leverX = armY * z - armZ;
    const leverY = armZ * x - armX * z;
    const leverZ = armX - armY * x;
    const turning =
      leverX * (leverX * inverse[0] + 2 * leverY * inverse[1] + 2 * leverZ * inverse[2]) +
      leverY * (leverY * inverse[4] + 2 * leverZ * inverse[5]) +
      leverZ * leverZ * inverse[8];
    const give = inverseMass * (x * x + 1 + z * z) + turning;
    const before = samples[at + IMPULSE];
    const rising = velocity.x * x + velocity.y + velocity.z * z + spin.x * leverX + spin.y * leverY + spin.z * leverZ;
    // How fast this column would be pressed down, were it to give no support.
    const pressing = before * give - rising - samples[at + GAP] / dt;
    let impulse = Math.max(0, pressing / give);
    if (impulse > 0 && !this.solid.state.blocked) {
      // The pressure at the depth where the step ends, taking the law as straight up to there.
      const exponent = this.world.material.sinkageExponent;
      const full = this.modulus * area * dt;
      const holds = full * samples[at + SINKAGE] ** exponent;
      if (holds < impulse) {
        const stiffness = (full * (samples[at + SINKAGE] + pressing * dt) ** exponent - holds) / pressing;
        impulse = Math.min(impulse, (holds + stiffness * pressing) / (1 + stiffness * give));
      }
    }
    const change = impulse - before;
    if (change === 0 || (onlyAdd && change < 0)) return;
    samples[at + IMPULSE] = impulse;
    const { force } = this.result;
    velocity.x += x * change * inverseMass;
    velocity.y += change * inverseMass;
    velocity.z += z * change * inverseMass;
    force.x += x * change;
    force.y += change;
    force.z += z * change;
    this.twist(leverX * change, leverY * change, leverZ * change);
  }

  /** Friction at the centre of pressure, with the passive earth pressure on whatever is sunk. */
  private resistSliding(centre: Vec3Like, area: number, dt: number): void {
    const { samples, friction, velocity, spin, inverseInertia: inverse, inverseMass, result, world } = this;
    const load = result.force.y;
    if (!(load > 1e-12)) return;
    const arm = setVec3(0, 0, 0, this.arm);
    let touching = 0;
    let sunk = 0;
    for (let at = 0; at < this.length; at += SAMPLE) {
      const share = samples[at + IMPULSE] / load;
      if (share === 0) continue;
      arm.x += (samples[at + X] - centre.x) * share;
      arm.y += (samples[at + Y] - centre.y) * share;
      arm.z += (samples[at + Z] - centre.z) * share;
      sunk += samples[at + SINKAGE] * share;
      touching += area;
    }
    const { reposeDegrees, density } = world.material;
    const width = Math.sqrt(touching);
    const passive =
      0.5 * density * world.settings.gravity * tanDegrees(45 + reposeDegrees / 2) ** 2 * sunk * sunk * width;
    const most = tanDegrees(reposeDegrees) * load + passive * dt;

    const slip = crossVec3(spin, arm, this.slip);
    const give = inverseMass + lengthVec3(arm) ** 2 * Math.max(inverse[0], inverse[4], inverse[8]);
    let x = friction.x - (velocity.x + slip.x) / give;
    let z = friction.z - (velocity.z + slip.z) / give;
    const scale = Math.min(1, most / (Math.sqrt(x * x + z * z) + 1e-300));
    x = x * scale - friction.x;
    z = z * scale - friction.z;
    setVec3(friction.x + x, 0, friction.z + z, friction);
    velocity.x += x * inverseMass;
    velocity.z += z * inverseMass;
    result.force.x += x;
    result.force.z += z;
    this.twist(arm.y * z, arm.z * x - arm.x * z, -arm.y * x);
    this.resistTurning(DRAG_ARM * width * most);
  }

  /** Friction over the whole contact, which is what stops a ball from turning in its own hollow. */
  private resistTurning(most: number): void {
    const { drag, spin, inverseInertia: inverse } = this;
    const give = Math.max(inverse[0], inverse[4], inverse[8]);
    if (give === 0) return;
    const x = drag.x - spin.x / give;
    const y = drag.y - spin.y / give;
    const z = drag.z - spin.z / give;
    const scale = Math.min(1, most / (Math.sqrt(x * x + y * y + z * z) + 1e-300));
    this.twist(x * scale - drag.x, y * scale - drag.y, z * scale - drag.z);
    setVec3(x * scale, y * scale, z * scale, drag);
  }

  private twist(x: number, y: number, z: number): void {
    const { spin, inverseInertia: inverse } = this;
    const { torque } = this.result;
    spin.x += inverse[0] * x + inverse[1] * y + inverse[2] * z;
    spin.y += inverse[3] * x + inverse[4] * y + inverse[5] * z;
    spin.z += inverse[6] * x + inverse[7] * y + inverse[8] * z;
    torque.x += x;
    torque.y += y;
    torque.z += z;
  }
}
