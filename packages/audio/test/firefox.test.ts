import { describe } from 'vitest';
import { hasFirefox, hasSoundForFirefox, openFirefoxPage } from '@engine/test-kit/firefox';
import { useAudioPage } from './audio-page';
import { testAcoustics } from './suites/acoustics';
import { testLive } from './suites/live';
import { testSpace } from './suites/space';
import { testVoices } from './suites/voices';

describe.runIf(hasFirefox())('in Firefox', () => {
  const sound = hasSoundForFirefox();
  const harness = useAudioPage((entry) => openFirefoxPage(entry, { sound }), false);
  describe('voices and buses', () => testVoices(harness));
  describe('sound in space', () => testSpace(harness));
  describe('acoustics', () => testAcoustics(harness));
  describe.runIf(sound)('on a real context', () => testLive(harness));
});
