import * as crashcat from 'crashcat';
import type { Vector3 } from 'three';
import { GRAVITY, HEIGHT, RADIUS, SECONDS, STEP_HEIGHT, type Level, type Walkers } from '../workload';

const { kcc } = crashcat;
crashcat.registerAll();

const shapes = new WeakMap<Level, crashcat.Shape>();

export function createCrashcatWalkers(level: Level, feet: Vector3[], isCrowd: boolean): Walkers {
  const settings = crashcat.createWorldSettings();
  const [still, moving] = [0, 1].map(() => crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings)));
  crashcat.enableCollision(settings, moving, still);
  crashcat.enableCollision(settings, moving, moving);
  const world = crashcat.createWorld(settings);
  const { positions, indices } = level.mesh;
  const mesh = shapes.get(level) ?? crashcat.triangleMesh.create({ positions: [...positions], indices: [...indices] });
  shapes.set(level, mesh);
  crashcat.rigidBody.create(world, { shape: mesh, motionType: crashcat.MotionType.STATIC, objectLayer: still });
  const shape = crashcat.capsule.create({ halfHeightOfCylinder: HEIGHT / 2 - RADIUS, radius: RADIUS });
  const startOf = (i): [number, number, number] => [feet[i].x, feet[i].y + HEIGHT / 2, feet[i].z];
  const characters = feet.map((_, i) => {
    const innerRigidBody = isCrowd ? { shape, objectLayer: moving } : undefined;
    const supportingVolumePlane: [number, number, number, number] = [0, 1, 0, HEIGHT / 2 - RADIUS];
    const character = kcc.create(
      { shape, maxSlopeAngle: Math.PI / 4, supportingVolumePlane, innerRigidBody },
      startOf(i),
      [0, 0, 0, 1],
    );
    kcc.add(world, character);
    return character;
  });
  const update = kcc.createDefaultUpdateSettings();
  update.stickToFloorStepDown = [0, -STEP_HEIGHT, 0];
  update.walkStairsStepUp = [0, STEP_HEIGHT, 0];
  const filter = crashcat.filter.create(world.settings.layers);
  const gravity: [number, number, number] = [GRAVITY.x, GRAVITY.y, GRAVITY.z];
  return {
    reset: (i) => kcc.setPosition(world, characters[i], startOf(i)),
    move(i, { x, y, z }) {
      const { linearVelocity } = characters[i];
      linearVelocity[0] = x / SECONDS;
      linearVelocity[1] = y / SECONDS;
      linearVelocity[2] = z / SECONDS;
      kcc.update(world, characters[i], SECONDS, gravity, update, undefined, filter);
    },
    where: (i) => [characters[i].position[0], characters[i].position[2]],
  };
}
