import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsCharacterController } from '@babylonjs/core/Physics/v2/characterController.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import '@babylonjs/core/Physics/v2/physicsEngineComponent.js';
import { PhysicsShapeMesh } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import type { Vec3Like } from '@engine/math';
import { GRAVITY, HEIGHT, RADIUS, SECONDS, STEP_HEIGHT, type Level, type Walkers } from '../workload';

const wasm = readFileSync(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });
Logger.LogLevels = Logger.ErrorLogLevel;

export function createHavokWalkers({ mesh }: Level, feet: Vec3Like[], isCrowd: boolean): Walkers {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = true;
  const gravity = new Vector3(GRAVITY.x, GRAVITY.y, GRAVITY.z);
  const plugin = new HavokPlugin(true, havok);
  scene.enablePhysics(gravity, plugin);
  const level = new Mesh('level', scene);
  level.setVerticesData('position', mesh.positions);
  level.setIndices(mesh.indices);
  new PhysicsBody(level, PhysicsMotionType.STATIC, false, scene).shape = new PhysicsShapeMesh(level, scene);
  const starts = feet.map(({ x, y, z }) => new Vector3(x, y + HEIGHT / 2, z));
  const controllers = starts.map((start) => {
    const controller = new PhysicsCharacterController(
      start.clone(),
      { capsuleHeight: HEIGHT, capsuleRadius: RADIUS },
      scene,
    );
    controller.maxSlopeCosine = Math.SQRT1_2;
    controller.maxStepHeight = STEP_HEIGHT;
    if (!isCrowd) Object.assign(controller.shape, { filterMembershipMask: 2, filterCollideMask: ~2 });
    return controller;
  });
  const endFrame = () => scene.getPhysicsEngine()._step(SECONDS);
  endFrame();
  const [velocity, down] = [new Vector3(), Vector3.Down()];
  const support = controllers[0].checkSupport(SECONDS, down);
  return {
    reset: (i) => controllers[i].setPosition(starts[i]),
    move(i, { x, y, z }) {
      controllers[i].checkSupportToRef(SECONDS, down, support);
      controllers[i].setVelocity(velocity.set(x / SECONDS, y / SECONDS, z / SECONDS));
      controllers[i].integrate(SECONDS, support, gravity);
    },
    endFrame,
    where: (i) => [controllers[i].getPosition().x, controllers[i].getPosition().z],
    dispose() {
      for (const controller of controllers) controller.dispose();
      scene.getEngine().dispose();
    },
  };
}
