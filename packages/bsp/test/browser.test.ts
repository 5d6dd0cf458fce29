import { hasChromium, openPage } from '@engine/test-kit/browser';
import { expect, test } from 'vitest';
import { castInYard, playYard, walkYard } from './support/yard';

// These change only when moves do. Then recorded games no longer replay, which users must be told.
const YARD_HASH = '24846e625624f298';
const WALK_HASH = '2dfad502cbb10ff1';

test('a walk among lifts and other characters plays out to the same bits', () => {
  expect(walkYard()).toBe(WALK_HASH);
});

test('a fixed scene of bodies and a character plays out to the same bits', () => {
  expect(playYard()).toBe(YARD_HASH);
});

test.runIf(hasChromium())('and to the same bits in Chromium, where the worker and the ray kernel run too', async () => {
  const { call, errors, close } = await openPage(new URL('./support/yard.ts', import.meta.url));
  try {
    expect(await call('playYard')).toBe(YARD_HASH);
    expect(await call('walkYard')).toBe(WALK_HASH);
    expect(await call('castInYard')).toEqual(await castInYard());
    expect(errors).toEqual([]);
  } finally {
    await close();
  }
});

test.runIf(hasChromium())('and in a page whose WebAssembly memories have used up the address space', async () => {
  const { call, close } = await openPage(new URL('./support/yard.ts', import.meta.url));
  try {
    expect(await call('playYardWithoutMemory')).toEqual({ hash: YARD_HASH, hasRunOut: true });
  } finally {
    await close();
  }
});
