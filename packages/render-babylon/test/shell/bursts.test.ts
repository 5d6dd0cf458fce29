import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createVec3 } from '@engine/math';
import { burst, createBursts } from '@engine/render-babylon';
import { bytesPerCall } from '@engine/test-kit/allocation';
import { afterAll, expect, test } from 'vitest';

const scene = new Scene(new NullEngine());
afterAll(() => scene.getEngine().dispose());

test('a burst allocates nothing, whatever options it has', () => {
  const pool = createBursts(scene, { softness: 1, gravity: -1.5, life: 2.5 });
  const at = createVec3(0.5, 1.5, 2.5);
  const kinds = [
    undefined,
    { color: '#f0a', speed: 6.5 },
    { color: { r: 0.1, g: 0.2, b: 0.3 }, count: 3, direction: createVec3(0.1, 0.5, 0.2), spread: 0.3 },
    { color: '#ff00aa', life: 0.7, size: 0.1, endSize: 0.4, opacity: 0.5, drag: 2.5 },
  ];
  const calls = { calls: 200 };
  expect(bytesPerCall((i) => pool.emit(at, kinds[i & 3]), calls)).toBeLessThan(1);
  expect(bytesPerCall((i) => burst(scene, at, kinds[i & 3]), calls)).toBeLessThan(1);
});

test.each([{ count: -1 }, { life: 0 }, { speed: NaN }, { size: Infinity }, { color: '#12' }, { color: '#12g' }])(
  'a burst with %o is refused, and the message names the value',
  (options) => {
    const [value] = Object.values(options);
    expect(() => burst(scene, createVec3(), options as never)).toThrow(String(value));
  },
);
