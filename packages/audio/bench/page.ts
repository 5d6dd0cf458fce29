import { createAudio } from '@engine/audio';
import { createRandom } from '@engine/math';
import { RATE } from '../test/page/analysis';
import { renderFrames, tone } from '../test/page/render';

export * from '../test/page/figures';
export * from '../test/page/leak';

/** 1,000 looping sources that circle at up to 30 m/s, within 100 m. Gives a function that moves them all. */
function createCrowd(addSource) {
  const random = createRandom(1);
  const orbits = Array.from({ length: 1000 }, () => ({
    x: 140 * random() - 70,
    z: 140 * random() - 70,
    spin: 6 * random() - 3,
    at: { x: 0.5, y: 1, z: 0.5 },
  }));
  const move = (time) => {
    for (const { x, z, spin, at } of orbits) {
      at.x = x + 10 * Math.cos(spin * time);
      at.z = z + 10 * Math.sin(spin * time);
    }
  };
  move(0);
  const clip = tone(440, 0.05);
  for (const { at } of orbits) addSource(clip, at);
  return move;
}

const MIXERS = {
  ours(context, hrtf) {
    const audio = createAudio({ context, panning: hrtf ? 'hrtf' : 'stereo' });
    return { add: (clip, at) => audio.play(clip, { at, loop: true }), update: (dt) => audio.update(dt) };
  },
  /** What three.js, howler and Babylon build: a source and a PannerNode for every sound. */
  panners(context, hrtf) {
    const placed = [];
    return {
      add(clip, at) {
        const source = new AudioBufferSourceNode(context, { buffer: clip, loop: true });
        const panner = new PannerNode(context, { panningModel: hrtf ? 'HRTF' : 'equalpower' });
        source.connect(panner).connect(context.destination);
        source.start();
        for (const axis of 'XYZ') panner[`position${axis}`].automationRate = 'k-rate';
        placed.push({ at, x: panner.positionX, y: panner.positionY, z: panner.positionZ });
      },
      // Plain writes, read once a block, are its fastest way, though they click.
      update() {
        for (const { at, x, y, z } of placed) {
          x.value = at.x;
          y.value = at.y;
          z.value = at.z;
        }
      },
    };
  },
};

/** Milliseconds of `update` a frame, and of rendering for each second of sound. The first third warms up. */
export async function renderCrowd(mixer, seconds, hrtf) {
  await gc({ type: 'major', execution: 'async' }); // Neither pays for the other's nodes.
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const { add, update } = MIXERS[mixer](context, hrtf);
  const move = createCrowd(add);
  let [frames, updating, rendering, resumed] = [0, 0, 0, 0];
  await renderFrames(context, (time, dt) => {
    const suspended = performance.now();
    move(time);
    const start = performance.now();
    update(dt);
    const end = performance.now();
    if (time > seconds / 3) {
      frames++;
      updating += end - start;
      rendering += suspended - resumed;
    }
    resumed = end;
  });
  return { update: updating / frames, render: rendering / (frames * 0.016) };
}
