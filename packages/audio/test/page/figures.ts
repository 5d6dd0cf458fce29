// The measurements that both the tests and the benchmark take.
import { createRandom } from '@engine/math';
import { clickPeak, decibels, during, pitchTrack, rms } from './analysis';
import { render, tone } from './render';

/** Chromium's compressor, which is our limiter, looks this far ahead. */
const LIMITER_DELAY = 0.006;

function passBy(speed, gap, options = {}) {
  return (audio) => {
    const at = { x: -speed, y: 0, z: -gap };
    audio.play(tone(), { at, loop: true, ...options });
    return (time) => (at.x = speed * (time - 1));
  };
}

/** The worst relative error of pitch, against f·c / (c + radial speed), through a whole two-second pass. */
export async function dopplerError(speed, { gap = 10, uneven = false } = {}) {
  const random = createRandom(1);
  const lengths = Array.from({ length: 999 }, () => (uneven ? 4 + Math.floor(random() * 5) : 6));
  const { left, right } = await render(2, passBy(speed, gap), { blocks: (frame) => lengths[frame] });
  const errors = pitchTrack(left.map((sample, i) => sample + right[i]))
    .filter(({ time }) => time > 0.15)
    .map(({ time, hertz }) => {
      const x = speed * (time - LIMITER_DELAY - 1);
      return Math.abs(hertz / ((440 * 343) / (343 + (speed * x) / Math.hypot(x, gap))) - 1);
    });
  if (errors.length < 500) throw new Error('The pass was not heard.');
  return Math.max(...errors);
}

/** The power in both ears of a sound straight ahead, in decibels beside the clip's own. */
export async function levelAt(metres, options = {}, listener = {}) {
  const { left, right } = await render(0.5, (audio) => {
    Object.assign(audio.listener, listener);
    audio.play(tone(), { at: { x: 0, y: 0, z: -metres }, ...options });
  });
  return decibels(Math.hypot(rms(during(left, 0.25, 0.5)), rms(during(right, 0.25, 0.5))) / (0.5 / Math.SQRT2));
}

const later = (act) => (audio) => {
  const at = { x: 1, y: 0, z: 0 };
  const voice = audio.play(tone(), { at, loop: true });
  return act({ audio, voice, at });
};

const CLICK_SCENES = {
  start: (audio) => ({
    0.3: () => audio.play(tone(440, 0.5, 2)),
    0.5: () => audio.play(tone(330, 0.3, 2), { offset: 0.1 }),
  }),
  stop: later(({ voice }) => ({ 0.3: () => voice.stop() })),
  steal: later(({ audio }) => {
    audio.play(tone(220, 0.01), { priority: 5, loop: true });
    return { 0.3: () => audio.play(tone(330, 0.4, 2), { priority: 1 }).stop(0.4) };
  }),
  'pause, resume and seek': later(({ voice }) => ({
    0.3: () => voice.pause(),
    0.5: () => voice.resume(),
    0.7: () => voice.seek(0.123),
  })),
  'volume and mute': later(({ audio, voice }) => ({
    0.3: () => (voice.volume = 0),
    0.35: () => (voice.volume = 1),
    0.7: () => (audio.master.muted = true),
    1: () => (audio.master.muted = false),
  })),
  teleport: later(({ at }) => ({
    0.3: () => (at.x = -1),
    0.8: () => (at.x = 90),
    1.2: () => Object.assign(at, { x: 0, z: 1 }),
  })),
  'a wall appears': later(({ audio }) => ({
    0.3: () => (audio.occlusion = () => true),
    0.8: () => (audio.occlusion = undefined),
  })),
  '100 m/s, passing at 10 m': passBy(100, 10, { distance: 10 }),
  '100 m/s, passing at 1 m': passBy(100, 1),
  '30 m/s, through the listener': passBy(30, 0),
};
export const clickScenes = () => Object.keys(CLICK_SCENES);

/** The worst click, in decibels beside the tone at full volume. */
export async function clickLevel(scene) {
  const { left, right } = await render(1.6, CLICK_SCENES[scene], { maxVoices: 2 });
  if (rms(right) < 0.005) throw new Error('The scene was not heard.');
  return decibels(Math.max(clickPeak(left), clickPeak(right)) / 0.5);
}
