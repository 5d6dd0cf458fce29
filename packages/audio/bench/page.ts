import { createAudio } from '@engine/audio';
import { createAcoustics } from '@engine/audio/acoustics';
import { createRandom } from '@engine/math';
import { DRY, measureArrival } from '../test/page/acoustics';
import { RATE } from '../test/page/analysis';
import { renderFrames, tone } from '../test/page/render';

export * from '../test/page/acoustics';
export * from '../test/page/figures';
export * from '../test/page/leak';

/** Looping sources that circle at up to 30 m/s, within 100 m. Gives a function that moves them all. */
function createCrowd(addSource, count) {
  const random = createRandom(1);
  const orbits = Array.from({ length: count }, () => ({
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
  ours(context, hrtf, maxVoices) {
    const audio = createAudio({ context, maxVoices, panning: hrtf ? 'hrtf' : 'stereo' });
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
async function timeFrames(context, move, update) {
  const updates = [];
  let [rendering, resumed] = [0, 0];
  await renderFrames(context, (time, dt) => {
    const suspended = performance.now();
    move(time);
    const start = performance.now();
    update(dt);
    const end = performance.now();
    if (time > context.length / RATE / 3) {
      updates.push(end - start);
      rendering += suspended - resumed;
    }
    resumed = end;
  });
  return {
    update: updates.reduce((a, b) => a + b) / updates.length,
    slowUpdate: updates.sort((a, b) => a - b)[Math.floor(0.99 * updates.length)],
    render: rendering / (updates.length * 0.016),
  };
}

export async function renderCrowd(mixer, { seconds, hrtf, sources, voices }) {
  await gc({ type: 'major', execution: 'async' }); // Neither pays for the other's nodes.
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const { add, update } = MIXERS[mixer](context, hrtf, voices);
  return timeFrames(context, createCrowd(add, sources), update);
}

async function fetchLevel(name) {
  return { positions: new Float32Array(await (await fetch(`${name}.bin`)).arrayBuffer()) };
}

/** Milliseconds until acoustics is ready, and of those, the ones that the call itself holds the main thread. */
export async function timePreparing(name) {
  const level = await fetchLevel(name);
  const start = performance.now();
  const preparing = createAcoustics(level);
  const held = performance.now() - start;
  await preparing;
  return { total: performance.now() - start, held };
}

/** A source circles each of `places`, and the listener walks to and fro along `walk`. */
export async function renderCrowdInLevel(name, places, walk, seconds) {
  const acoustics = await createAcoustics(await fetchLevel(name));
  await gc({ type: 'major', execution: 'async' });
  const audio = createAudio({ context: new OfflineAudioContext(2, seconds * RATE, RATE) });
  const random = createRandom(1);
  const orbits = places.map((place) => ({ place, spin: 6 * random() - 3, at: { ...place } }));
  const length = Math.hypot(walk[1].x - walk[0].x, walk[1].z - walk[0].z);
  let [heard, frames] = [0, 0];
  const move = (time) => {
    const share = Math.abs((((4 * time) / length) % 2) - 1);
    for (const axis of 'xyz') audio.listener.position[axis] = walk[0][axis] + share * (walk[1][axis] - walk[0][axis]);
    for (const { place, spin, at } of orbits) {
      at.x = place.x + Math.cos(spin * time);
      at.z = place.z + Math.sin(spin * time);
    }
    heard += audio.stats.audible;
    frames++;
  };
  move(0);
  audio.acoustics = acoustics;
  const clip = tone(440, 0.05);
  for (const { at } of orbits) audio.play(clip, { at, loop: true });
  return { ...(await timeFrames(audio.context, move, (dt) => audio.update(dt))), heard: heard / (frames - 2) };
}

export async function measureArrivals(name, pairs) {
  const acoustics = await createAcoustics(await fetchLevel(name), DRY);
  const arrivals = [];
  for (const { listener, source } of pairs) arrivals.push(await measureArrival(acoustics, listener, source));
  return arrivals;
}
