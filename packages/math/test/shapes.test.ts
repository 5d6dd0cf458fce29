import { BoundingBox } from '@babylonjs/core/Culling/boundingBox.js';
import { Frustum } from '@babylonjs/core/Maths/math.frustum.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as math from '@engine/math';
import { direction, expectClose, forAll, list, transform, vector, withCode } from './arbitraries';

const { createBox, createMat4: m4, createPlane, createVec3: v3 } = math;
const babylon = (v) => Vector3.FromArray(list(v));
const plane = fc.tuple(vector, direction).map((parts) => math.planeFromPointNormal(...parts, createPlane()));
const box = fc.tuple(vector, vector).map((ends) => math.boxFromPositions(ends.flatMap(list), createBox()));
const cornersOf = ({ min, max }) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => v3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z));

test('planes agree with Babylon', () => {
  forAll(vector, vector, vector, vector, (a, b, c, point) => {
    const ours = createPlane();
    if (!math.planeFromPoints(a, b, c, ours)) return;
    const theirs = Plane.FromPoints(babylon(a), babylon(b), babylon(c));
    expectClose([...list(ours.normal), -ours.offset], theirs.asArray());
    expectClose([math.distanceToPlane(ours, point)], [theirs.signedDistanceTo(babylon(point))]);
    expectClose(math.reflectionMat4(ours, m4()), Matrix.Reflection(theirs).m, 1e-5);
    expect([a, b, c].map((corner) => math.sideOfPlane(ours, corner))).toEqual(['on', 'on', 'on']);
  });
  expect(math.planeFromPoints(v3(), v3(1, 1, 1), v3(2, 2, 2), createPlane())).toBe(false);
});

test('a transform keeps a point on its side of a plane, and a crossing lies on it', () => {
  forAll(plane, transform, vector, vector, (before, m, from, to) => {
    const after = math.transformPlane(m, before, createPlane());
    expect(math.sideOfPlane(after, math.transformPoint(m, from, v3()), 1e-9)).toBe(
      math.sideOfPlane(before, from, 1e-9),
    );
    const fraction = math.lineCrossing(before, from, to);
    if (Math.abs(fraction) < 1e4) expect(math.sideOfPlane(before, math.lerpVec3(from, to, fraction, v3()))).toBe('on');
  });
  expect(math.lineCrossing(createPlane(), v3(0, 1, 0), v3(5, 1, 0))).toBeNaN();
});

test('boxes agree with their corners and with Babylon', () => {
  forAll(box, box, transform, vector, (a, b, m, point) => {
    const around = (points) => math.boxFromPositions(points.flatMap(list), createBox());
    const ends = ({ min, max }) => [...list(min), ...list(max)];
    expectClose(
      ends(math.transformBox(m, a, createBox())),
      ends(around(cornersOf(a).map((p) => math.transformPoint(m, p, p)))),
    );
    expect(math.unionBox(a, b, createBox())).toEqual(around([...cornersOf(a), ...cornersOf(b)]));
    const [theirA, theirB] = [a, b].map(({ min, max }) => new BoundingBox(babylon(min), babylon(max)));
    expect(math.boxesOverlap(a, b)).toBe(BoundingBox.Intersects(theirA, theirB));
    const distance = Vector3.Distance(babylon(point), Vector3.Clamp(babylon(point), theirA.minimum, theirA.maximum));
    expectClose([math.distanceToBox(a, point)], [distance]);
    expect(math.boxContains(a, point)).toBe(distance === 0);
    expect(math.boxesOverlap(a, createBox())).toBe(false);
    expect(math.isBoxEmpty(math.transformBox(m, createBox(), b))).toBe(true);
  });
});

test('a frustum holds what projects into the view, and culls boxes as Babylon does', () => {
  let inside = 0;
  forAll(
    vector,
    direction,
    vector,
    box,
    fc.constantFrom(9, Infinity),
    fc.boolean(),
    (eye, look, point, bounds, far, webgpu) => {
      const depthRange = webgpu ? 'zero-to-one' : 'minus-one-to-one';
      const view = math.lookAtMat4(eye, math.addVec3(eye, look, v3()), v3(0, 1, 0), m4());
      const m = math.multiplyMat4(
        math.perspectiveMat4({ fieldOfView: 2, aspect: 1.7, near: 1.003, far, depthRange }, m4()),
        view,
        m4(),
      );
      const frustum = math.frustumFromMat4(m, math.createFrustum(), depthRange);
      const { x, y, z } = math.transformPoint(m, point, v3());
      const seen = Math.abs(x) <= 1 && Math.abs(y) <= 1 && z <= 1 && z >= (webgpu ? 0 : -1);
      inside += seen;
      expect(math.frustumContains(frustum, point)).toBe(seen);
      if (webgpu || far === Infinity) return;
      const planes = Frustum.GetPlanes(Matrix.FromArray(m));
      expect(math.frustumTouchesBox(frustum, bounds)).toBe(
        BoundingBox.IsInFrustum(cornersOf(bounds).map(babylon), planes),
      );
      expect(math.frustumTouchesSphere(frustum, point, 2)).toBe(planes.every((each) => each.dotCoordinate(point) > -2));
    },
  );
  expect(inside).toBeGreaterThan(10);
});

test('a portal shows what lies beyond it, whichever way its corners run', () => {
  const diamond = [v3(1.003, 0, -1), v3(0, 1.003, -1), v3(-1.003, 0, -1), v3(0, -1.003, -1)];
  forAll(vector, (p) => {
    const seen = p.z <= -1 && Math.abs(p.x) + Math.abs(p.y) <= -1.003 * p.z;
    for (const corners of [diamond, diamond.toReversed()])
      expect(math.frustumContains(math.frustumFromPortal(v3(), corners), p)).toBe(seen);
  });
  expect(() => math.frustumFromPortal(v3(5, 0, -1), diamond)).toThrow(withCode('BAD_PORTAL'));
});

/** Attributes that are linear in position, so their right values are known anywhere on a cut. */
function decorate(positions) {
  const points = Array.from({ length: positions.length / 3 }, (_, i) => positions.slice(3 * i, 3 * i + 3));
  return {
    positions,
    attributes: { uvs: points.flatMap(([x, y, z]) => [x + y, 2 * z]), heat: points.map(([x]) => 1 - x) },
  };
}
const ring = (radii, m) =>
  radii.flatMap((radius, i) => {
    const angle = (2 * Math.PI * i) / radii.length;
    return list(math.transformPoint(m, v3(radius * Math.cos(angle), radius * Math.sin(angle), 0), v3()));
  });

test('the halves of a split add up to the whole, lie on their own sides, and carry every attribute', () => {
  let cuts = 0;
  forAll(fc.integer({ min: 3, max: 9 }), transform, plane, (corners, m, knife) => {
    const whole = { ...decorate(ring(Array(corners).fill(2), m)), material: 'stone' };
    const halves = Object.entries(math.splitPolygon(whole, knife)).filter(([, half]) => half);
    cuts += halves.length - 1;
    expectClose([halves.reduce((sum, [, half]) => sum + math.polygonArea(half), 0)], [math.polygonArea(whole)]);
    for (const [side, half] of halves) {
      expect([side, 'on']).toContain(math.classifyPolygon(half, knife));
      expect(half.material).toBe('stone');
      expectClose(math.polygonNormal(half, v3()), math.polygonNormal(whole, v3()), 1e-6);
      for (const name of ['uvs', 'heat']) expectClose(half.attributes[name], decorate(half.positions).attributes[name]);
    }
  });
  expect(cuts).toBeGreaterThan(40);
});

test('neighbours are cut at the very same point, so no crack opens', () => {
  forAll(vector, vector, vector, vector, plane, (a, b, c, d, knife) => {
    if (math.distanceToPlane(knife, a) * math.distanceToPlane(knife, b) > -0.01) return;
    const [one, other] = [
      [a, b, c],
      [b, a, d],
    ].map((corners) => {
      const { positions } = math.splitPolygon({ positions: corners.flatMap(list) }, knife).front;
      return Array.from({ length: positions.length / 3 }, (_, i) => String(positions.slice(3 * i, 3 * i + 3)));
    });
    expect(one.filter((point) => other.includes(point)).length).toBeGreaterThanOrEqual(2);
  });
});

test('a polygon in the plane goes to the side that it faces', () => {
  const up = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 0] };
  const down = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] };
  expect(math.splitPolygon(up, createPlane())).toEqual({ front: up, back: null });
  expect(math.splitPolygon(down, createPlane())).toEqual({ front: null, back: down });
  expect(() => math.splitPolygon({ ...up, attributes: { uvs: [1] } }, createPlane())).toThrow(
    withCode('BAD_POLYGON', 'uvs'),
  );
});

test('a concave polygon becomes triangles that cover it once and face as it does', () => {
  forAll(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 12 }), transform, (radii, m) => {
    const star = decorate(ring(radii, m));
    const normal = math.polygonNormal(star, v3());
    const triangles = math.meshToPolygons(math.polygonsToMesh([star]));
    const areas = triangles.map((triangle) => math.polygonArea(triangle));
    expectClose([areas.reduce((a, b) => a + b)], [math.polygonArea(star)], 1e-4);
    triangles.forEach((triangle, i) => {
      if (areas[i] > 0.01) expect(math.dotVec3(math.polygonNormal(triangle, v3()), normal)).toBeGreaterThan(0.99);
      expectClose(triangle.attributes.uvs, decorate(triangle.positions).attributes.uvs, 1e-4);
    });
  });
});
