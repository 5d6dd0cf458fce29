// Firefox's Web Audio clicks in three ways that Chromium's does not. None can be found by testing for a feature, and each
// cure has a cost, so they are applied by the browser's name.

export const IS_FIREFOX = /* @__PURE__ */ /Firefox\//.test(globalThis.navigator?.userAgent ?? '');

/** This covers a frame and a buffer of the sound device. At half of it, a volume that is set in every frame still steps. */
const LEAD_SECONDS = 0.03;

/**
 * The earliest time at which a change can still be heard whole. Firefox refreshes `currentTime` only between tasks, and
 * passes changes on only when a task ends, so a ramp from `currentTime` is part way over when it arrives.
 */
export function nowOf(context: BaseAudioContext): number {
  const { currentTime } = context;
  return IS_FIREFOX && currentTime > 0 && !('startRendering' in context) ? currentTime + LEAD_SECONDS : currentTime;
}

/**
 * How far the rate of a sound that may get Doppler keeps from exactly 1. Firefox starts a resampler, with a click, when a
 * rate first leaves 1, and loses its place between two samples whenever the rate returns there. This is a sixth of a cent.
 */
export const RATE_GAP = IS_FIREFOX ? 1e-4 : 0;

/**
 * Keeps a compressor running. Firefox stops one as soon as its input is silent, which cuts off the 6 ms that it still
 * holds of every sound. Stop the source that this returns when the compressor is no longer needed.
 */
export function keepRunning(compressor: DynamicsCompressorNode): ConstantSourceNode | undefined {
  if (!IS_FIREFOX) return undefined;
  const silence = new ConstantSourceNode(compressor.context, { offset: 0 });
  compressor.channelCountMode = 'explicit';
  silence.connect(compressor);
  silence.start();
  return silence;
}
