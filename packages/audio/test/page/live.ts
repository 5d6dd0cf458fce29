import { createAudio } from '@engine/audio';
import { amplitudeAt, RATE } from './analysis';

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
