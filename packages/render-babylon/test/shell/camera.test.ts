import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Frustum } from '@babylonjs/core/Maths/math.frustum.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createThirdPersonCamera } from '@engine/render-babylon/shell';
import { expect, test } from 'vitest';

/** The sweep of a sphere between a floor at 0, a ceiling, and a wall at some z. */
const room =
  (ceiling, wall = Infinity) =>
  (from, to, radius) => {
    const length = Vector3.Distance(from, to);
    const reach = (start, end, limit) =>
      end > limit ? (length * Math.max(0, limit - start)) / (end - start) : Infinity;
    return Math.min(
      reach(from.y, to.y, ceiling - radius),
      reach(-from.y, -to.y, -radius),
      reach(from.z, to.z, wall - radius),
    );
  };

function follow(options, target = new Vector3()) {
  return createThirdPersonCamera(new Scene(new NullEngine()), target, options);
}

test.each([1.1, 1.8, 2.5])('stays behind its target under a ceiling at %f m, and keeps its aim', (ceiling) => {
  const view = follow({ sweep: room(ceiling) });
  expect(view.camera.position.z).toBeGreaterThan(3.8);
  expect(view.camera.position.y).toBeLessThanOrEqual(ceiling - 0.2);
  expect(view.direction.y).toBeCloseTo(Math.sin(-0.3));
});

test('under a low ceiling it closes in smoothly as the view tips down, and never loses the target', () => {
  const view = follow({ sweep: room(1.1), pitch: 0 });
  for (let last = view.currentDistance; view.pitch > view.minPitch; last = view.currentDistance) {
    view.pitch -= 0.002;
    view.update(1 / 60);
    expect(Math.abs(view.currentDistance - last)).toBeLessThan(0.1);
    expect(view.camera.position.y).toBeLessThanOrEqual(0.9);
    const planes = Frustum.GetPlanes(view.camera.getViewMatrix(true).multiply(view.camera.getProjectionMatrix()));
    expect(Frustum.IsPointInFrustum(new Vector3(0, 0.45, 0), planes)).toBe(true);
  }
});

test('a wall behind it does not lower it', () => {
  const { position } = follow({ sweep: room(9, 2) }).camera;
  expect(position.z).toBeCloseTo(1.8, 1);
  expect((position.y - 1.5) / position.z).toBeCloseTo(Math.tan(0.3));
});

test.each([30, 60, 144])('glides up stairs at %i frames a second, and comes to rest where it belongs', (rate) => {
  const target = new Vector3();
  const view = follow({}, target);
  const start = view.camera.position.y;
  let fastest = 0;
  for (let frame = 0; frame < 4 * rate; frame++) {
    const before = view.camera.position.y;
    target.y = 0.33 * Math.min(8, Math.floor((4 * frame) / rate));
    view.update(1 / rate);
    fastest = Math.max(fastest, (view.camera.position.y - before) * rate);
  }
  expect(fastest).toBeLessThan(4);
  expect(view.camera.position.y - start).toBeCloseTo(8 * 0.33, 4);
});

test('goes at once with a target that is put somewhere else', () => {
  const target = new Vector3();
  const view = follow({ pitch: 0 }, target);
  target.y = 30;
  view.update(1 / 60);
  expect(view.camera.position.y).toBeCloseTo(31.5);
});
