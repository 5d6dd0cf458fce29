import { createAudio } from '@engine/audio';
import { amplitudeAt, RATE } from './analysis';

/** Waits for a condition, however slow the machine is. The test's own timeout ends a wait that never would. */
export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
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
