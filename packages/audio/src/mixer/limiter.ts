import { keepRunning } from '../graph/firefox';

const THRESHOLD_DB = -1.5;
const RATIO = 20;
/** Web Audio's compressor always looks this far ahead. */
const LOOK_AHEAD_SECONDS = 0.006;
const OPENING_SECONDS = 0.025;

/** The end of the mixer's graph. */
export interface Outlet {
  connect(output: AudioNode): void;
  disconnect(): void;
}

/** Connects `input` through a limiter that leaves all below its threshold as it is. */
export function addLimiter(input: AudioNode): Outlet {
  const { context } = input;
  const compressor = new DynamicsCompressorNode(context, {
    threshold: THRESHOLD_DB,
    ratio: RATIO,
    knee: 0,
    attack: 0.001,
    release: 0,
  });
  const trim = new GainNode(context, { gain: 0 });
  // A compressor lets a little through under a heavy overload; this two-point curve is a hard stop at full scale.
  const ceiling = new WaveShaperNode(context, { curve: Float32Array.of(-1, 1) });
  input.connect(compressor).connect(trim).connect(ceiling);

  // Chromium's compressor starts shut, and would swallow the first tenth of a second of sound. So it is run at once,
  // with no release time, while the sound goes round it with the same delay.
  const opened = context.currentTime + OPENING_SECONDS;
  const joined = opened + OPENING_SECONDS;
  const delay = new DelayNode(context, {
    delayTime: Math.floor(LOOK_AHEAD_SECONDS * context.sampleRate) / context.sampleRate,
  });
  const detour = new GainNode(context);
  input.connect(delay).connect(detour).connect(ceiling);
  compressor.release.setValueAtTime(0.1, opened);
  detour.gain.setValueAtTime(1, opened).linearRampToValueAtTime(0, joined);
  // The compressor raises everything by 0.6 of what it takes from a full-scale signal, and the trim takes that back.
  const makeUpDb = -0.6 * THRESHOLD_DB * (1 - 1 / RATIO);
  trim.gain.setValueAtTime(0, opened).linearRampToValueAtTime(10 ** (-makeUpDb / 20), joined);

  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.connect(compressor);
  silence.onended = () => input.disconnect(delay);
  silence.start();
  silence.stop(joined);
  const keeper = keepRunning(compressor);
  return {
    connect: (output) => void ceiling.connect(output),
    disconnect() {
      keeper?.stop();
      ceiling.disconnect();
    },
  };
}
