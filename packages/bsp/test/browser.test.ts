import { hasChromium, openPage } from '@engine/test-kit/browser';
import { expect, test } from 'vitest';
import { castInYard, playYard } from './support/yard';

// It changes only when moves do. Then recorded games no longer replay, which users must be told.
const YARD_HASH = 'cb96724fc718888b';

test('a fixed scene of bodies and a character plays out to the same bits', () => {
  expect(playYard()).toBe(YARD_HASH);
});

test.runIf(hasChromium())('and to the same bits in Chromium, where the worker and the ray kernel run too', async () => {
  const { call, errors, close } = await openPage(new URL('./support/yard.ts', import.meta.url));
  try {
    expect(await call('playYard')).toBe(YARD_HASH);
    expect(await call('castInYard')).toEqual(await castInYard());
    expect(errors).toEqual([]);
  } finally {
    await close();
  }
});
