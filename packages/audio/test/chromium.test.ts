import { describe, expect, test } from 'vitest';
import { createAudio } from '@engine/audio';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { useAudioPage } from './audio-page';
import { testAcoustics } from './suites/acoustics';
import { testAdapters } from './suites/adapters';
import { testLive } from './suites/live';
import { testSpace } from './suites/space';
import { testVoices } from './suites/voices';

test('without Web Audio, the error says so', () => {
  expect(() => createAudio()).toThrow(expect.objectContaining({ code: 'NO_WEB_AUDIO' }));
});

describe.runIf(hasChromium())('in Chromium', () => {
  const args = ['--js-flags=--expose-gc', '--autoplay-policy=document-user-activation-required'];
  const harness = useAudioPage((entry) => openPage(entry, { args }), true);
  describe('voices and buses', () => testVoices(harness));
  describe('sound in space', () => testSpace(harness));
  describe('acoustics', () => testAcoustics(harness));
  describe('with a renderer', () => testAdapters(harness));
  describe('on a real context', () => testLive(harness));
});
