import { createAudio } from '@engine/audio';
import { RATE } from './analysis';

export const BLOCK = 128 / RATE;

export function clipOf(seconds, sampleAt) {
  const clip = new AudioBuffer({ length: Math.round(seconds * RATE), sampleRate: RATE });
  clip.copyToChannel(
    Float32Array.from({ length: clip.length }, (_, i) => sampleAt(i / RATE)),
    0,
  );
  return clip;
}

/** A cosine, so that it starts on its worst sample. */
export const tone = (hertz = 440, amplitude = 0.5, seconds = 1) =>
  clipOf(seconds, (time) => amplitude * Math.cos(2 * Math.PI * hertz * time));

/** Each sample is a tenth of its own time, so a render shows where in the clip it was. */
export const clock = (seconds) => clipOf(seconds, (time) => time / 10);

/** Firefox cannot suspend an offline render. There every frame is run beforehand, on a clock that the test moves. */
async function renderFramesAhead(context, onFrame, blocks) {
  let now = 0;
  Object.defineProperty(context, 'currentTime', { get: () => now });
  for (let frame = 0, block = blocks(0); block * 128 < context.length; block += blocks(++frame)) {
    onFrame((now = block * BLOCK), blocks(frame) * BLOCK);
  }
  const rendered = await context.startRendering();
  return { left: rendered.getChannelData(0), right: rendered.getChannelData(1) };
}

/** Suspends an offline render at each frame, 16 ms apart unless `blocks` says otherwise, to call `onFrame`. */
export async function renderFrames(context, onFrame, blocks = () => 6) {
  if (!context.suspend) return renderFramesAhead(context, onFrame, blocks);
  let failure;
  for (let frame = 0, block = blocks(0); block * 128 < context.length; block += blocks(++frame)) {
    const dt = blocks(frame) * BLOCK;
    context
      .suspend((block - 0.5) * BLOCK)
      .then(() => onFrame(context.currentTime, dt))
      .catch((error) => (failure ??= error))
      .then(() => context.resume());
  }
  const rendered = await context.startRendering();
  if (failure) throw failure;
  return { left: rendered.getChannelData(0), right: rendered.getChannelData(1) };
}

/** Renders a scene. `setUp` may return a function for each frame, or an object of things to do once, by time. */
export async function render(seconds, setUp, { blocks, ...options } = {}) {
  const context = new OfflineAudioContext(2, Math.round(seconds * RATE), RATE);
  const audio = createAudio({ context, ...options });
  const script = await setUp(audio);
  const cues = typeof script === 'object' ? Object.entries(script).sort((a, b) => a[0] - b[0]) : [];
  const onFrame = (time, dt) => {
    if (typeof script === 'function') script(time, dt);
    while (cues.length > 0 && time >= cues[0][0]) cues.shift()[1]();
    audio.update(dt);
  };
  return { audio, ...(await renderFrames(context, onFrame, blocks)) };
}
