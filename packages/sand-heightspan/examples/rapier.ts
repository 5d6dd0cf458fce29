import RAPIER from '@dimforge/rapier3d-compat';
import { createSand } from '@engine/sand-heightspan';

await RAPIER.init();
const dt = 1 / 60;
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const rigid = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0.3, 0.5, 0.3));
physics.createCollider(RAPIER.ColliderDesc.cuboid(0.1, 0.1, 0.1).setMass(40), rigid);

const sand = createSand({ columns: 64, depth: 0.3 });
const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.1 : -0.1)));
const indices = Array.from('046062137175023031457476015054267273', Number);
const crate = sand.addBody({ positions, indices }, { position: rigid.translation() });

for (let frame = 0; frame < 60; frame++) {
  // #region couple
  const motion = {
    mass: rigid.mass(),
    velocity: rigid.linvel(),
    angularVelocity: rigid.angvel(),
    centreOfMass: rigid.worldCom(),
  };
  const { force, torque } = crate.reaction(motion, dt);
  rigid.resetForces(false);
  rigid.resetTorques(false);
  rigid.addForce(force, true);
  rigid.addTorque(torque, true);
  physics.step();
  crate.moveTo(rigid.translation(), rigid.rotation());
  sand.step(dt);
  // #endregion couple
}
console.log(`The crate rests ${(100 * crate.contact().sinkage).toFixed(1)} cm deep.`);
