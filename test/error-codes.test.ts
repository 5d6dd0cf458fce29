import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_PAGE, errorPage, listErrorCodes } from '../scripts/error-table';

test('the manual lists the error codes that the source has (`pnpm examples` copies them)', async () => {
  expect(readFileSync(ERROR_PAGE, 'utf8')).toBe(await errorPage());
});

test('some package throws each code', () => {
  const codes = listErrorCodes();
  expect(codes.length).toBeGreaterThan(60);
  expect(codes.filter(({ isUsed }) => !isUsed)).toEqual([]);
});
