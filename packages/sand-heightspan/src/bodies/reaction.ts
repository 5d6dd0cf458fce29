import {
  addVec3,
  copyVec3,
  createMat4,
  createVec3,
  crossVec3,
  lengthVec3,
  readVec3,
  scaleVec3,
  setVec3,
  subtractVec3,
  type Vec3Like,
} from '@engine/math';
import { checkRange } from '@engine/math/check';
import { tanDegrees } from '../erosion/rule';
import { checkCoordinates } from '../field/checks';
import type { SandMotion, SandReaction } from '../field/types';
import type { World } from '../field/world';
import { GAP, IMPULSE, SAMPLE, SINKAGE, SLOPE_X, SLOPE_Z, X, Y, Z, type ContactPatch } from './contact';
import { matrixOf } from './geometry';
import { unitInertia } from './inertia';
import type { Solid } from './solid';

const ITERATIONS = 24;
/** The mean distance of a contact from its middle, as a share of its width. */
const DRAG_ARM = 0.3;
const ZERO = createVec3();

/**
 * The forces between a body and the sand under it. Bekker's pressure is too stiff to apply as it is: a light body
 * would be shot out of the ground. So it serves as the most that each column can give, and an impulse solver takes
 * just what stops the body within that.
 */
export class ReactionSolver {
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
    private readonly patch: ContactPatch,
  ) {}

  solve(motion: SandMotion, dt: number): SandReaction {
    const { world, solid, patch, result, velocity, spin } = this;
    const { cellSize } = world;
    checkRange('mass', motion?.mass, 1e-12, 1e15);
    const centre = checkCoordinates('centreOfMass', motion.centreOfMass ?? solid.state.pose.position);
    this.readMotion(motion, checkRange('dt, in seconds,', dt, 1e-6, 60));
    setVec3(0, 0, 0, result.force);
    setVec3(0, 0, 0, result.torque);
    setVec3(0, 0, 0, this.friction);
    setVec3(0, 0, 0, this.drag);

    patch.gather((lengthVec3(velocity) + lengthVec3(spin) * solid.shape.radius * cellSize) * dt);
    const area = cellSize * cellSize * patch.thin();
    const count = patch.length / SAMPLE;
    // Taken row by row, the columns at one edge would take the whole load and tip the body. A prime stride scatters them.
    const stride = count % 61 === 0 ? 67 : 61;
    for (let iteration = 0; iteration < ITERATIONS && count > 0; iteration++) {
      for (let i = 0; i < count; i++) this.support(((i * stride + (count >> 1)) % count) * SAMPLE, centre, area, dt);
      this.resistSliding(centre, area, dt);
    }
    this.trimSupport(centre, area, dt);
    scaleVec3(result.force, 1 / dt, result.force);
    scaleVec3(result.torque, 1 / dt, result.torque);
    return result;
  }

  private readMotion({ mass, velocity, angularVelocity, inertia, acceleration }: SandMotion, dt: number): void {
    const { world, solid, inverseInertia } = this;
    this.inverseMass = 1 / mass;
    checkCoordinates('velocity', velocity);
    const { x, y, z } = acceleration
      ? checkCoordinates('acceleration', acceleration)
      : setVec3(0, -world.settings.gravity, 0, this.arm);
    setVec3(velocity.x + x * dt, velocity.y + y * dt, velocity.z + z * dt, this.velocity);
    copyVec3(checkCoordinates('angularVelocity', angularVelocity ?? ZERO), this.spin);
    inverseInertia.fill(0);
    if (!angularVelocity) return;

    const own = scaleVec3((this.unitInertia ??= unitInertia(solid.shape)), mass * world.cellSize ** 2, this.arm);
    const moments = inertia ? checkCoordinates('inertia', inertia) : own;
    const frame = matrixOf(solid.state.pose.rotation, this.frame);
    for (let axis = 0; axis < 3; axis++) {
      const moment = axis === 0 ? moments.x : axis === 1 ? moments.y : moments.z;
      for (let i = 0; i < 9 && moment > 0; i++) {
        inverseInertia[i] += (frame[4 * axis + (i % 3)] * frame[4 * axis + ((i / 3) | 0)]) / moment;
      }
    }
  }

  private support(at: number, centre: Vec3Like, area: number, dt: number): void {
    const { spin, velocity, inverseInertia: inverse, inverseMass } = this;
    const { samples, modulus } = this.patch;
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
      const exponent = this.patch.material.sinkageExponent;
      const full = modulus * area * dt;
      const holds = full * samples[at + SINKAGE] ** exponent;
      if (holds < impulse) {
        const stiffness = (full * (samples[at + SINKAGE] + pressing * dt) ** exponent - holds) / pressing;
        impulse = Math.min(impulse, (holds + stiffness * pressing) / (1 + stiffness * give));
      }
    }
    const change = impulse - before;
    if (change === 0) return;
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

  /**
   * Under a light body the columns are so stiff that the solver ends with a little too much support. This takes back
   * what would lift the body off the sand, where it would hop for ever, and what is more than the law allows.
   */
  private trimSupport(centre: Vec3Like, area: number, dt: number): void {
    const { velocity, spin, inverseMass } = this;
    const { samples, length } = this.patch;
    const { force } = this.result;
    let rebound = force.y * inverseMass;
    for (let at = 0; at < length; at += SAMPLE) {
      const arm = subtractVec3(readVec3(samples, at + X, this.arm), centre, this.arm);
      const { x, y, z } = addVec3(crossVec3(spin, arm, this.slip), velocity, this.slip);
      const rising = y - x * samples[at + SLOPE_X] - z * samples[at + SLOPE_Z];
      if (samples[at + IMPULSE] > 0) rebound = Math.min(rebound, rising);
      // From here on, the gap is that at the end of the step.
      samples[at + GAP] += Math.min(0, rising * dt);
    }
    if (rebound > 0) force.y -= rebound / inverseMass;
    if (this.solid.state.blocked) return;
    const borne = this.bearingAfter(0) * area * dt;
    const excess = force.y - borne;
    if (excess <= 0) return;
    const gained = this.bearingAfter(excess * inverseMass * dt) * area * dt - borne;
    force.y -= (excess * excess) / (excess + gained);
  }

  /** The summed pressure of the samples, were the body to sink this much further. */
  private bearingAfter(sinking: number): number {
    const { samples, length, modulus } = this.patch;
    const exponent = this.patch.material.sinkageExponent;
    let total = 0;
    for (let at = 0; at < length; at += SAMPLE) {
      const pressed = sinking - samples[at + GAP];
      if (pressed >= 0 || samples[at + IMPULSE] > 0)
        total += (samples[at + SINKAGE] + Math.max(0, pressed)) ** exponent;
    }
    return modulus * total;
  }

  /** Friction at the centre of pressure, with the passive earth pressure on whatever is sunk. */
  private resistSliding(centre: Vec3Like, area: number, dt: number): void {
    const { friction, velocity, spin, inverseInertia: inverse, inverseMass, result, world } = this;
    const { samples, length } = this.patch;
    const load = result.force.y;
    if (!(load > 1e-12)) return;
    const arm = setVec3(0, 0, 0, this.arm);
    let touching = 0;
    let sunk = 0;
    for (let at = 0; at < length; at += SAMPLE) {
      const share = samples[at + IMPULSE] / load;
      if (share === 0) continue;
      arm.x += (samples[at + X] - centre.x) * share;
      arm.y += (samples[at + Y] - centre.y) * share;
      arm.z += (samples[at + Z] - centre.z) * share;
      sunk += samples[at + SINKAGE] * share;
      touching += area;
    }
    const { reposeDegrees, density } = this.patch.material;
    const width = Math.sqrt(touching);
    const passive =
      0.5 * density * world.settings.gravity * tanDegrees(45 + reposeDegrees / 2) ** 2 * sunk * sunk * width;
    const most = tanDegrees(reposeDegrees) * load + passive * dt;

    // A turn that friction is about to stop must not pass for rolling, or the body would glide on for ever.
    this.resistTurning(DRAG_ARM * width * most);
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
