import PLAIN_RAPIER from '@dimforge/rapier3d-compat';
import RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Vector3 } from 'three';
import { BALL_RADIUS, BOUNCE, GRAVITY, HEIGHT, RADIUS, STEP_HEIGHT } from '../workload';
import type { Balls, Level, Throw, Walkers } from '../workload';

await Promise.all([RAPIER.init(), PLAIN_RAPIER.init()]);

export { PLAIN_RAPIER, RAPIER };
export const RAPIER_PACKAGE = '@dimforge/rapier3d-simd-compat';

export function createRapierLevel(
  { positions, indices }: Level['mesh'],
  gravity = { x: 0, y: 0, z: 0 },
  rapier = RAPIER,
) {
  const world = new rapier.World(gravity);
  const collider = world.createCollider(rapier.ColliderDesc.trimesh(positions, indices));
  world.step();
  return { world, collider };
}

export function createRapierWalkers({ mesh }: Level, feet: Vector3[], isCrowd: boolean): Walkers {
  const { world } = createRapierLevel(mesh);
  const centres = feet.map((place) => place.clone().setY(place.y + HEIGHT / 2));
  const colliders = centres.map(({ x, y, z }) =>
    world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS).setTranslation(x, y, z)),
  );
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(STEP_HEIGHT, 0.1, false);
  controller.enableSnapToGround(STEP_HEIGHT);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  // Until a step, its queries do not know of the capsules.
  if (isCrowd) world.step();
  return {
    reset: (i) => colliders[i].setTranslation(centres[i].copy(feet[i]).setY(feet[i].y + HEIGHT / 2)),
    move(i, pace) {
      controller.computeColliderMovement(colliders[i], pace);
      colliders[i].setTranslation(centres[i].add(controller.computedMovement()));
    },
    endFrame: () => world.step(),
    where: (i) => [centres[i].x, centres[i].z],
    dispose: () => world.free(),
  };
}

export function createRapierBalls({ mesh }: Level, throws: Throw[], rapier = RAPIER): Balls {
  const { world } = createRapierLevel(mesh, GRAVITY, rapier);
  for (const { position, velocity } of throws) {
    const body = rapier.RigidBodyDesc.dynamic()
      .setTranslation(...position.toArray())
      .setLinvel(...velocity.toArray())
      .lockRotations();
    const ball = rapier.ColliderDesc.ball(BALL_RADIUS)
      .setFriction(0)
      .setRestitution(BOUNCE)
      .setRestitutionCombineRule(rapier.CoefficientCombineRule.Max)
      .setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
    world.createCollider(ball, world.createRigidBody(body));
  }
  world.numSolverIterations = 1;
  return { step: () => world.step(), dispose: () => world.free() };
}
