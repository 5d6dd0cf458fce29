import RAPIER from '@dimforge/rapier3d-compat';
import type { MeshLike } from '@engine/math';
import { createSand, type SandMaterialName } from '@engine/sand-heightspan';
import { beforeAll, expect, test } from 'vitest';
import { FRAME } from './scenes';
import { at, ball, box, turn } from './shapes';

beforeAll(() => RAPIER.init());

const bekker = (width: number, sinkage: number) => (0.99e3 / width + 1528.43e3) * sinkage ** 1.1;

function drop(
  mesh: MeshLike,
  collider: RAPIER.ColliderDesc,
  body: RAPIER.RigidBodyDesc,
  material: SandMaterialName = 'drySand',
) {
  const sand = createSand({ columns: 150, rows: 64, depth: 0.3, material });
  const physics = new RAPIER.World(at(0, -9.81, 0));
  const rigid = physics.createRigidBody(body);
  physics.createCollider(collider, rigid);
  const shape = sand.addBody(mesh, { position: rigid.translation(), rotation: rigid.rotation() });
  for (let frame = 0; frame < 180; frame++) {
    const motion = {
      mass: rigid.mass(),
      inertia: rigid.principalInertia(),
      velocity: rigid.linvel(),
      angularVelocity: rigid.angvel(),
    };
    const { force, torque } = shape.reaction(motion, FRAME);
    rigid.resetForces(false);
    rigid.resetTorques(false);
    rigid.addForce(force, true);
    rigid.addTorque(torque, true);
    physics.step();
    shape.moveTo(rigid.translation(), rigid.rotation());
    sand.step(FRAME);
  }
  const speed = (v: RAPIER.Vector) => Math.hypot(v.x, v.y, v.z);
  const result = {
    position: rigid.translation(),
    rotation: rigid.rotation(),
    speed: speed(rigid.linvel()),
    spin: speed(rigid.angvel()),
  };
  physics.free();
  return result;
}

const crate = (mass: number) => RAPIER.ColliderDesc.cuboid(0.1, 0.1, 0.1).setMass(mass);
const from = (y: number) => RAPIER.RigidBodyDesc.dynamic().setTranslation(0.32, y, 0.32);

test.each([0.005, 0.02, 0.05])("a plate pressed %f deep is borne by Bekker's pressure", (sinkage) => {
  const sand = createSand({ columns: 64 });
  const plate = sand.addBody(box(0.2, 0.2, 0.1), { position: at(0.3, 0.3, 0.35) });
  expect(plate.contact()).toMatchObject({ area: 0, force: 0 });
  plate.moveTo(at(0.3, 0.2 - sinkage, 0.35));
  sand.settle();
  const contact = plate.contact();
  expect(contact.area).toBeCloseTo(0.02, 8);
  expect(contact.sinkage).toBeCloseTo(sinkage, 6);
  expect(contact.force / (0.02 * bekker(0.1, sinkage))).toBeCloseTo(1, 3);
  expect(contact.centre.x).toBeCloseTo(0.3, 6);
});

test.each([0.2, 0.5, 20, 150])('in Rapier, a crate of %f kg set down sinks until it is borne, and rests', (mass) => {
  const { position, speed, spin } = drop(box(0.2, 0.2, 0.2), crate(mass), from(0.4));
  const still = ((mass * 9.81) / 0.04 / bekker(0.2, 1)) ** (1 / 1.1);
  // A load let go at the surface overshoots the depth that bears it by up to about twice.
  expect(0.4 - position.y).toBeGreaterThan(0.95 * still - 2e-5);
  expect(0.4 - position.y).toBeLessThan(2 * still + 0.001);
  expect(speed).toBeLessThan(2e-5);
  expect(spin).toBeLessThan(1e-2);
});

test('a crate stood on its edge falls flat, and sinks deeper in snow', () => {
  const [inSand, inSnow] = (['drySand', 'snow'] as const).map((material) =>
    drop(box(0.2, 0.2, 0.2), crate(3), from(0.426).setRotation(turn(0, 0, 1, 0.15)), material),
  );
  expect(Math.abs(inSand.rotation.z)).toBeLessThan(0.05);
  expect(inSand.position.y).toBeGreaterThan(0.37);
  expect(inSnow.position.y).toBeLessThan(inSand.position.y - 0.01);
  expect(Math.max(inSand.speed, inSnow.speed)).toBeLessThan(1e-2);
});

test('a thrown ball rolls, and the sand stops it', () => {
  const { position, speed } = drop(
    ball(0.08),
    RAPIER.ColliderDesc.ball(0.08).setMass(8),
    from(0.45).setLinvel(1.5, 0, 0),
  );
  expect(position.x).toBeGreaterThan(0.5);
  expect(position.y).toBeGreaterThan(0.33);
  expect(speed).toBeLessThan(0.02);
});
