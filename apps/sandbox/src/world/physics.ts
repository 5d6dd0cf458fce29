import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import RAPIER from '@dimforge/rapier3d-compat';
import type { Vec3Like } from '@engine/math';
import { trianglesFromMesh } from '@engine/render-babylon';
import { createBoulder } from '../models/landmarks';
import { ball, block, join, rod } from '../models/parts';
import { createBeachBall, createCrate } from '../models/toys';
import { BOX } from './box';
import { facing } from './motion';
import type { BodyModel, SandWorld } from './sand-world';

/** From light to heavy. Densities are in kg/m³. */
const THINGS: { density: number; model(): Mesh }[] = [
  { density: 20, model: () => createBeachBall(0.16) },
  { density: 500, model: () => createCrate(0.27) },
  { density: 2600, model: () => createBoulder([0.18, 0.14, 0.15], 7) },
  { density: 7800, model: () => ball('#4a5058', 0.16, [0, 0, 0], 14) },
  {
    density: 19300,
    model: () =>
      join(
        rod('#f5c33b', [0, -0.15, 0], [0, 0.1, 0], 0.11, 0.11, 24),
        block('#d9a520', [0.1, 0.06, 0.04], [0, 0.13, 0]),
      ),
  },
];
/** Past this many, the oldest goes. */
const MAX_THINGS = 12;

/** The corners of a small octahedron. */
const CORE = [0.01, 0, 0, -0.01, 0, 0, 0, 0.01, 0, 0, -0.01, 0, 0, 0, 0.01, 0, 0, -0.01];

/** A convex hull with a core in its middle, without which a flat model would have no mass. */
function hullOf(positions: ArrayLike<number>): RAPIER.ColliderDesc {
  const middle = [0, 0, 0];
  for (let i = 0; i < positions.length; i++) middle[i % 3] += (3 * positions[i]) / positions.length;
  const points = new Float32Array(positions.length + CORE.length);
  points.set(CORE.map((value, i) => middle[i % 3] + value));
  points.set(positions, CORE.length);
  return RAPIER.ColliderDesc.convexHull(points) ?? RAPIER.ColliderDesc.ball(0.1);
}

/** Things that fall, sink and rest. Rapier moves them, and the sand tells it how hard it pushes back. */
export class Physics {
  readonly things: { model: BodyModel; rigid: RAPIER.RigidBody; stroke: number }[] = [];
  private readonly rapier = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  private dropped = 0;

  constructor(private readonly world: SandWorld) {
    // Rapier knows only the box. The sand in it acts through forces.
    const { halfWidth, halfLength } = BOX;
    this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(9, 1, 9).setTranslation(0, -1, 0));
    for (const side of [-1, 1]) {
      this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(1, 9, 9).setTranslation(side * (halfWidth + 1), 0, 0));
      this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(9, 9, 1).setTranslation(0, 0, side * (halfLength + 1)));
    }
    THINGS.forEach((_, i) => this.drop({ x: (i - 2) * 0.62, y: 0.5, z: 0.35 }));
  }

  /** Lets go of the next kind of thing, or of a model with the density of stone. */
  drop(at: Vec3Like, own?: Mesh): void {
    if (this.things.length === MAX_THINGS) this.remove(0);
    const kind = own ? { density: 2600, model: () => own } : THINGS[this.dropped++ % THINGS.length];
    const mesh = kind.model();
    const solid = trianglesFromMesh(mesh);
    const rotation = facing(1.3 * this.dropped);
    const rigid = this.rapier.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(at.x, at.y, at.z).setRotation(rotation).setCanSleep(false),
    );
    this.rapier.createCollider(hullOf(solid.positions).setDensity(kind.density), rigid);
    this.things.push({ rigid, stroke: this.world.strokes, model: this.world.addBodyModel(mesh, at, rotation, solid) });
  }

  /** Call before the sand's step. */
  step(dt: number): void {
    for (const { model, rigid } of this.things) {
      const motion = {
        mass: rigid.mass(),
        velocity: rigid.linvel(),
        angularVelocity: rigid.angvel(),
        centreOfMass: rigid.worldCom(),
      };
      const { force, torque } = model.body.reaction(motion, dt);
      rigid.resetForces(false);
      rigid.resetTorques(false);
      rigid.addForce(force, true);
      rigid.addTorque(torque, true);
    }
    this.rapier.timestep = dt;
    this.rapier.step();
    for (const { model, rigid } of this.things) model.body.moveTo(rigid.translation(), rigid.rotation());
  }

  /** Follows an undo: things go back with the sand, and those dropped since then go away. */
  recover(): void {
    for (let i = this.things.length - 1; i >= 0; i--) {
      const { model, rigid, stroke } = this.things[i];
      if (stroke > this.world.strokes) {
        this.remove(i);
        continue;
      }
      rigid.setTranslation(model.body.position, true);
      rigid.setRotation(model.body.rotation, true);
      rigid.setLinvel({ x: 0, y: 0, z: 0 }, true);
      rigid.setAngvel({ x: 0, y: 0, z: 0 }, true);
    }
  }

  dispose(): void {
    this.rapier.free();
  }

  private remove(index: number): void {
    const [{ model, rigid }] = this.things.splice(index, 1);
    this.rapier.removeRigidBody(rigid);
    model.mesh.dispose();
  }
}

export function startRapier(): Promise<void> {
  return RAPIER.init();
}
