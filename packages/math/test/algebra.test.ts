import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import * as math from '@engine/math';
import {
  direction,
  expectClose,
  forAll,
  list,
  matrix,
  number,
  rotation,
  scale,
  transform,
  vector,
  withCode,
} from './arbitraries';

const { createMat4: m4, createQuat: q4, createVec3: v3 } = math;
const babylon = (value) => ('w' in value ? Quaternion : Vector3).FromArray(list(value));
/** Babylon's matrices are single precision. */
const SINGLE = 2e-5;

test('vectors agree with wgpu-matrix and Babylon', () => {
  forAll(vector, direction, number, (a, b, t) => {
    const [p, q] = [list(a), list(b)];
    expectClose(math.addVec3(a, b, v3()), vec3d.add(p, q));
    expectClose(math.subtractVec3(a, b, v3()), vec3d.subtract(p, q));
    expectClose(math.scaleVec3(a, t, v3()), vec3d.scale(p, t));
    expectClose(math.addScaledVec3(a, b, t, v3()), vec3d.addScaled(p, q, t));
    expectClose(math.crossVec3(a, b, v3()), vec3d.cross(p, q));
    expectClose(math.lerpVec3(a, b, t, v3()), vec3d.lerp(p, q, t));
    expectClose(
      [math.dotVec3(a, b), math.lengthVec3(a), math.distanceVec3(a, b)],
      [vec3d.dot(p, q), vec3d.len(p), vec3d.dist(p, q)],
    );
    const normal = math.normalizeVec3(b, v3());
    expectClose(normal, vec3d.normalize(q));
    const reflected = Vector3.Reflect(babylon(a), babylon(normal));
    expectClose(math.reflectVec3(a, normal, v3()), reflected);
    expectClose(math.projectOnPlane(a, normal, v3()), Vector3.Center(babylon(a), reflected));
  });
});

test('quaternions agree with wgpu-matrix and Babylon', () => {
  forAll(rotation, rotation, direction, number, (a, b, v, t) => {
    expectClose(math.multiplyQuat(a, b, q4()), quatd.multiply(list(a), list(b)));
    expectClose(math.invertQuat(a, q4()), quatd.inverse(list(a)));
    expectClose(math.rotateVec3(a, v, v3()), vec3d.transformQuat(list(v), list(a)));
    expectClose(math.slerpQuat(a, b, t / 10, q4()), quatd.slerp(list(a), list(b), t / 10), 1e-6);
    expectClose(math.quatFromAxisAngle(v, t, q4()), Quaternion.RotationAxis(babylon(v), t));
    expectClose(math.quatFromYawPitchRoll(v.x, v.y, v.z, q4()), Quaternion.RotationYawPitchRoll(v.x, v.y, v.z));
  });
});

test('quatBetween turns one direction onto another, its opposite included', () => {
  forAll(direction, direction, (from, other) => {
    for (const to of [other, from, math.scaleVec3(from, -3, v3())]) {
      const turned = math.rotateVec3(math.quatBetween(from, to, q4()), from, v3());
      expectClose(math.normalizeVec3(turned, v3()), math.normalizeVec3(to, v3()), 1e-7);
    }
  });
});

test('matrices agree with wgpu-matrix', () => {
  forAll(matrix, matrix, vector, (a, b, v) => {
    expectClose(math.multiplyMat4(a, b, m4()), mat4d.multiply(a, b));
    expectClose(math.transposeMat4(a, m4()), mat4d.transpose(a));
    expectClose([math.determinantMat4(a)], [mat4d.determinant(a)]);
    expectClose(math.transformDirection(a, v, v3()), vec3d.transformMat4Upper3x3(list(v), a));
    if (Math.abs(a[3] * v.x + a[7] * v.y + a[11] * v.z + a[15]) > 0.01) {
      expectClose(math.transformPoint(a, v, v3()), vec3d.transformMat4(list(v), a));
    }
    if (Math.abs(mat4d.determinant(a)) < 0.01) return;
    const inverse = m4();
    expect(math.invertMat4(a, inverse)).toBe(true);
    expectClose(inverse, mat4d.inverse(a), 1e-7);
  });
});

test('transforms agree with wgpu-matrix and Babylon', () => {
  forAll(direction, rotation, scale, number, (v, q, s, angle) => {
    expectClose(math.translationMat4(v, m4().fill(7)), mat4d.translation(list(v)));
    expectClose(math.scalingMat4(s, m4().fill(7)), mat4d.scaling(list(s)));
    expectClose(math.rotationMat4(v, angle, m4().fill(7)), mat4d.axisRotation(list(v), angle));
    for (const axis of 'XYZ')
      expectClose(math[`rotation${axis}Mat4`](angle, m4().fill(7)), mat4d[`rotation${axis}`](angle));
    expectClose(math.composeMat4(v, q, s, m4()), Matrix.Compose(babylon(s), babylon(q), babylon(v)).m, SINGLE);
  });
});

test('decomposing and composing again gives the same matrix, mirrored or not', () => {
  forAll(transform, (m) => {
    const parts = [v3(), q4(), v3()];
    expect(math.decomposeMat4(m, ...parts)).toBe(true);
    expectClose(math.composeMat4(...parts, m4()), m);
  });
});

test('a transformed normal is the inverse transpose applied to it', () => {
  forAll(transform, transform, direction, (a, b, normal) => {
    const sheared = math.multiplyMat4(a, b, m4());
    const expected = vec3d.transformMat4Upper3x3(list(normal), mat4d.transpose(mat4d.inverse(sheared)));
    expectClose(math.transformNormal(sheared, normal, v3()), vec3d.scale(expected, 1 / vec3d.len(expected)), 1e-6);
  });
});

test('cameras agree with wgpu-matrix for WebGPU depth, and with Babylon for WebGL depth', () => {
  forAll(vector, direction, scale, (eye, look, { x, y, z }) => {
    const target = math.addVec3(eye, look, v3());
    if (look.x || look.z)
      expectClose(math.lookAtMat4(eye, target, v3(0, 1, 0), m4()), mat4d.lookAt(list(eye), list(target), [0, 1, 0]));
    const [fieldOfView, aspect, near] = [Math.abs(x) / 4, Math.abs(y), Math.abs(z)];
    for (const far of [50, Infinity]) {
      const lens = { fieldOfView, aspect, near, far };
      expectClose(
        math.perspectiveMat4({ ...lens, depthRange: 'zero-to-one' }, m4()),
        mat4d.perspective(fieldOfView, aspect, near, far),
      );
      const theirs = Matrix.PerspectiveFovRH(fieldOfView, aspect, near, far === Infinity ? 0 : far);
      expectClose(math.perspectiveMat4(lens, m4()), theirs.m, SINGLE);
    }
    const box = { left: x, right: 11, bottom: y, top: 12, near: z, far: 13 };
    expectClose(math.orthographicMat4({ ...box, depthRange: 'zero-to-one' }, m4()), mat4d.ortho(...Object.values(box)));
    expectClose(math.orthographicMat4(box, m4()), Matrix.OrthoOffCenterRH(...Object.values(box)).m, SINGLE);
  });
});

test('a camera may look straight down', () => {
  const view = math.lookAtMat4(v3(1, 5, 2), v3(1, 0, 2), v3(0, 1, 0), m4());
  expectClose(math.transformPoint(view, v3(1, 0, 2), v3()), [0, 0, -5]);
  expect(math.determinantMat4(view)).toBeCloseTo(1, 12);
});

test('`out` may be any of the inputs', () => {
  forAll(vector, vector, rotation, rotation, matrix, matrix, (u, v, p, q, a, b) => {
    const cases = [
      ['crossVec3', u, v],
      ['reflectVec3', u, v],
      ['multiplyQuat', p, q],
      ['multiplyMat4', a, b],
      ['transposeMat4', a],
    ];
    for (const [name, ...inputs] of cases) {
      const expected = math[name](...inputs, structuredClone(inputs[0]));
      inputs.forEach((_, i) => {
        const copies = inputs.map((input) => structuredClone(input));
        expectClose(math[name](...copies, copies[i]), expected, 0);
      });
    }
  });
});

test('what has no answer says so, and leaves `out` alone', () => {
  const out = m4();
  const flat = math.scalingMat4(v3(1, 0, 1), m4());
  expect(math.invertMat4(flat, out)).toBe(false);
  expect(math.invertMat4(m4().fill(NaN), out)).toBe(false);
  expect(math.decomposeMat4(flat, v3(), q4(), v3())).toBe(false);
  expect(() => math.lookAtMat4(v3(), v3(), v3(0, 1, 0), out)).toThrow(withCode('ZERO_DIRECTION'));
  expect(() => math.quatBetween(v3(), v3(1, 0, 0), q4())).toThrow(withCode('ZERO_DIRECTION'));
  expect(() => math.perspectiveMat4({ fieldOfView: 60, aspect: 1, near: 1, far: 9 }, out)).toThrow(
    withCode('BAD_LENS', 'radians'),
  );
  expect(out).toEqual(m4());
  expect(math.normalizeVec3(v3(), v3(1, 1, 1))).toEqual(v3());
});
