const THRESHOLD_DB = -1.5;
const RATIO = 20;

/** Connects `input` through a limiter that leaves all below its threshold as it is. Returns the limiter's last node. */
export function addLimiter(input: AudioNode): AudioNode {
  const { context } = input;
  const compressor = new DynamicsCompressorNode(context, {
    threshold: THRESHOLD_DB,
    ratio: RATIO,
    knee: 0,
    attack: 0.001,
    release: 0,
  });
  // Chromium's compressor starts shut, and would swallow the first tenth of a second of sound. Running it on silence
  // with no release time opens it at once.
  const opened = context.currentTime + 0.02;
  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.connect(compressor);
  silence.start();
  silence.stop(opened);
  compressor.release.setValueAtTime(0.1, opened);
  // Web Audio's compressor raises everything by 0.6 of what it takes from a full-scale signal. This takes that back.
  const makeUpDb = -0.6 * THRESHOLD_DB * (1 - 1 / RATIO);
  const trim = new GainNode(context, { gain: 10 ** (-makeUpDb / 20) });
  // A compressor lets a little through under a heavy overload; this two-point curve is a hard stop at full scale.
  const ceiling = new WaveShaperNode(context, { curve: Float32Array.of(-1, 1) });
  return input.connect(compressor).connect(trim).connect(ceiling);
}
