import { createAudio } from '@engine/audio';
import { amplitudeAt, RATE } from './analysis';
import { clipOf } from './render';

/** Waits for a condition, however slow the machine is. It gives up before the test does, so as to name what hung. */
export async function until(condition) {
  for (let polls = 0; !condition(); polls++) {
    if (polls === 6000) throw new Error(`Still waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Streams a file, and gives its media element too, so that a test can act between that element's events. */
export async function openWithElement(audio, url) {
  const { context } = audio;
  const tap = context.createMediaElementSource.bind(context);
  let element;
  context.createMediaElementSource = (given) => tap((element = given));
  const music = await audio.openMusic(url);
  music.play();
  return { music, element };
}

/** Records the left channel of a mixer on a real context, while `act` runs. A block that the device drops is not missed. */
export async function record(act) {
  const context = new AudioContext({ sampleRate: RATE });
  const recorder = `registerProcessor('recorder', class extends AudioWorkletProcessor {
    process([[left]]) { this.port.postMessage(left?.slice() ?? new Float32Array(128)); return true; }
  })`;
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([recorder], { type: 'text/javascript' })));
  const output = new AudioWorkletNode(context, 'recorder');
  output.connect(context.destination);
  const samples = [];
  output.port.onmessage = ({ data }) => samples.push(...data);
  await until(() => context.currentTime > 0.1);
  const audio = createAudio({ output, limiter: false });
  /** Calls `onFrame` and then `update` about every 16 ms. */
  const runFrames = async (seconds, onFrame = () => {}) => {
    const start = context.currentTime;
    for (let last = performance.now(); context.currentTime < start + seconds;) {
      await new Promise((resolve) => setTimeout(resolve, 16));
      onFrame(context.currentTime - start);
      audio.update(-(last - (last = performance.now())) / 1000);
    }
  };
  await act(audio, runFrames);
  const recorded = Float32Array.from(samples);
  audio.dispose();
  await context.close();
  return recorded;
}

const wave = (time) => 0.6 + 0.3 * Math.cos(2 * Math.PI * time);
const STEP_SCENES = {
  'a volume set in every frame': (audio, voice, time) => (voice.volume = wave(time)),
  "a bus's volume set in every frame": (audio, voice, time) => (audio.bus('effects').volume = wave(time)),
  'a fade turned back in every frame': (audio, voice, time) => voice.fadeTo(Math.floor(time * 10) % 2, 0.3),
  'a distance changed in every frame': (audio, voice, time) => (voice.at.x = -1 / wave(time)),
  'pausing and resuming': (audio, voice, time) => (Math.floor(time * 10) % 2 ? voice.pause() : voice.resume()),
};

/** The largest step from one sample to the next while a steady signal of 1 is changed, and how far its level ranged. */
export async function largestStep(scene) {
  const samples = await record(async (audio, runFrames) => {
    const voice = audio.play(
      clipOf(0.1, () => 1),
      { loop: true, at: { x: -1, y: 0, z: 0 } },
    );
    await runFrames(0.15);
    await runFrames(0.7, (time) => STEP_SCENES[scene](audio, voice, time));
  });
  const heard = samples.subarray(samples.findIndex((sample) => sample > 0.99) + 0.02 * RATE);
  const step = heard.reduce((most, sample, i) => Math.max(most, Math.abs(sample - (heard[i - 1] ?? sample))), 0);
  return { step, range: 1 - heard.reduce((least, sample) => Math.min(least, sample)) };
}
export const stepScenes = () => Object.keys(STEP_SCENES);

/** A mixer on a real context, with a way to hear it. */
export function createLive() {
  const context = new AudioContext({ sampleRate: RATE });
  const output = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
  const ears = [0, 1].map((channel) => output.connect(new AnalyserNode(context), channel));
  const heard = (hertz, channel = 0) => {
    const samples = new Float32Array(2048);
    ears[channel].getFloatTimeDomainData(samples);
    return amplitudeAt(samples, hertz);
  };
  return { audio: createAudio({ output }), context, heard };
}
