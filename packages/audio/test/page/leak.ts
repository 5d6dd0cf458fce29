import { render, tone } from './render';

/** Plays one-shots, 25 a frame, and counts the nodes that they made and that outlive a garbage collection. */
export async function playOneShots(count) {
  let made = 0;
  let nodes = [];
  const { connect, disconnect } = AudioNode.prototype;
  let feedingBus = 0;
  const clip = tone(440, 0.01, 0.015);
  let played = 0;
  const { audio } = await render(0.016 * (count / 25) + 0.5, (audio) => {
    audio.bus('effects');
    const seen = new WeakSet();
    AudioNode.prototype.connect = function (...args) {
      if (!seen.has(this)) made = nodes.push(new WeakRef(this));
      seen.add(this);
      if (this instanceof StereoPannerNode) feedingBus++;
      return connect.apply(this, args);
    };
    AudioNode.prototype.disconnect = function (...args) {
      if (this instanceof StereoPannerNode) feedingBus--;
      disconnect.apply(this, args);
    };
    return () => {
      for (let i = 0; i < 25 && played < count; i++, played++)
        audio.play(clip, { at: { x: i - 12, y: 0, z: (i % 3) - 1 } });
    };
  });
  Object.assign(AudioNode.prototype, { connect, disconnect });
  for (let round = 0; round < 20 && nodes.length > 0; round++) {
    await gc({ type: 'major', execution: 'async' });
    nodes = nodes.filter((node) => node.deref());
  }
  await gc({ type: 'major', execution: 'async' });
  const renderedBytes = 8 * audio.context.length; // The offline context keeps its two channels of output.
  return {
    played,
    made,
    feedingBus,
    left: nodes.length,
    voices: audio.stats.voices,
    heap: performance.memory.usedJSHeapSize - renderedBytes,
  };
}
