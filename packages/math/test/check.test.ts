import { checkChoice, checkCount, checkFinite, checkPoint, checkRange, checkVector } from '@engine/math/check';
import { expect, test } from 'vitest';

const wrong = (value: unknown) => value as never;

test('a checker returns a good value', () => {
  const point = { x: 1e9, y: -1e9, z: 0 };
  const moving = { x: NaN, y: 0, z: 0 };
  expect([checkRange('a', 0, 0, 1), checkRange('a', 1, 0, 1), checkRange('a', Infinity, 0, Infinity)]).toEqual([
    0,
    1,
    Infinity,
  ]);
  expect([checkCount('a', 3, 3), checkFinite('a', -2), checkChoice('a', 'b', ['b'])]).toEqual([3, -2, 'b']);
  expect(checkPoint('a', point)).toBe(point);
  expect(checkVector('a', moving)).toBe(moving);
});

test.each([
  [() => checkRange('a', NaN, 0, 1), 'BAD_OPTION', 'a is NaN. Give a number from 0 to 1.'],
  [() => checkRange('a', Infinity, 0), 'BAD_OPTION', 'a is Infinity. Give a number of 0 or more.'],
  [() => checkRange('a', wrong('1'), 0, 2, 'BAD_ARGUMENT'), 'BAD_ARGUMENT', 'a is the text "1".'],
  [() => checkCount('a', 1.5, 0, 2), 'BAD_OPTION', 'Give a whole number from 0 to 2.'],
  [() => checkFinite('a', wrong(Object.create(null))), 'BAD_OPTION', 'a is an object.'],
  [() => checkChoice('a', 'c', ['b']), 'BAD_OPTION', 'Give one of ["b"].'],
  [() => checkPoint('a', { x: 0, y: 11, z: 0 }, 'BAD_VECTOR', 10), 'BAD_VECTOR', 'a is (0, 11, 0).'],
  [() => checkPoint('a', wrong({ x: 0, y: null, z: 0 })), 'BAD_OPTION', 'a is (0, null, 0).'],
  [() => checkPoint('a', wrong(undefined)), 'BAD_OPTION', 'a is undefined.'],
  [() => checkVector('a', wrong([1, 2, 3])), 'BAD_OPTION', 'a is an array.'],
])('a checker refuses a bad value: %#', (check, code, message) => {
  expect(check).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
});
