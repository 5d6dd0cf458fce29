import { expect, test } from 'vitest';
import * as math from '@engine/math';
import { bytesPerCall } from '@engine/test-kit/allocation';

const { createMat4: m4, createQuat: q4, createVec3: v3 } = math;

test('the per-frame functions allocate nothing, whatever else the program keeps in an { x, y, z }', () => {
  expect(Object.keys({ x: 'left', y: 'top', z: null })).toEqual(Object.keys(v3()));
  expect(v3(1, 2, 3)).toStrictEqual({ x: 1, y: 2, z: 3 });
  const [a, b, out, turn, m, n] = [v3(0.5, 1.5, 2.5), v3(0.1, 0.2, 0.3), v3(), q4(0.5, 0.5, 0.5, 0.5), m4(), m4()];
  const bytes = bytesPerCall(() => {
    math.normalizeVec3(math.crossVec3(a, b, out), out);
    math.composeMat4(math.rotateVec3(turn, a, out), turn, b, m);
    math.invertMat4(m, n);
    math.transformPoint(math.multiplyMat4(m, n, n), a, out);
  });
  expect(bytes).toBeLessThan(1);
});
