import RAPIER from '@dimforge/rapier3d-compat';
import type { AttributedMesh, Vec3Like } from '@engine/math';
import { fromTriangles } from '../models/parts';
import type { BodyModel } from './body-model';
import { BOX } from './box';
import { facing } from './motion';
import { withSaved } from './numbers';
import type { SandWorld } from './sand-world';
import { THINGS, type SavedThing } from './things';

/** Past this many, the oldest goes. */
const MAX_THINGS = 12;
const AT_REST = { kind: 0, body: 0, x: 0, y: 0, z: 0, spinX: 0, spinY: 0, spinZ: 0 };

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
  readonly things: { model: BodyModel; rigid: RAPIER.RigidBody; kind: number; own?: AttributedMesh }[] = [];
  private readonly rapier = new RAPIER.World({ x: 0, y: -9.81, z: 0 });

  constructor(private readonly world: SandWorld) {
    // Rapier knows only the box. The sand in it acts through forces.
    const { halfWidth, halfLength } = BOX;
    this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(9, 1, 9).setTranslation(0, -1, 0));
    for (const side of [-1, 1]) {
      this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(1, 9, 9).setTranslation(side * (halfWidth + 1), 0, 0));
      this.rapier.createCollider(RAPIER.ColliderDesc.cuboid(9, 9, 1).setTranslation(0, 0, side * (halfLength + 1)));
    }
  }

  dropOneOfEach(): void {
    THINGS.forEach((_, i) => this.drop({ x: (i - 2) * 0.62, y: 0.5, z: 0.35 }));
  }

  /** Lets go of the next kind of thing, or of a model with the density of stone. */
  drop(at: Vec3Like, own?: AttributedMesh): void {
    const kind = ((this.things.at(-1)?.kind ?? -1) + (own ? 0 : 1)) % THINGS.length;
    if (this.things.length === MAX_THINGS) this.remove(0);
    this.add({ numbers: { kind }, own }, at);
  }

  /** Adds a thing at a point, or takes over the body that it was saved with. */
  add({ numbers, own }: SavedThing, at: Vec3Like = { x: 0, y: 1, z: 0 }): void {
    const { kind, body, x, y, z, spinX, spinY, spinZ } = withSaved(AT_REST, numbers);
    const { density, model: create } = own
      ? { density: 2600, model: () => fromTriangles(own) }
      : (THINGS[kind] ?? THINGS[0]);
    const model = this.world.addBodyModel(create(), { id: body, position: at, rotation: facing(1.3 * (kind + 1)) });
    const { position, rotation, mesh } = model.body;
    const rigid = this.rapier.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(position.x, position.y, position.z)
        .setRotation(rotation)
        .setLinvel(x, y, z)
        .setAngvel({ x: spinX, y: spinY, z: spinZ })
        .setCanSleep(false),
    );
    this.rapier.createCollider(hullOf(mesh.positions).setDensity(density), rigid);
    this.things.push({ rigid, model, kind, own });
  }

  save(): SavedThing[] {
    return this.things.map(({ model, rigid, kind, own }) => {
      const { x: spinX, y: spinY, z: spinZ } = rigid.angvel();
      return { numbers: { ...rigid.linvel(), spinX, spinY, spinZ, kind, body: model.body.id }, own };
    });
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
