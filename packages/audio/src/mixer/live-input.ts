import { EngineError } from '@engine/math';

/** An element can be tapped only once, ever, so its node is kept as long as it lives. */
const taps = /* @__PURE__ */ new WeakMap<object, AudioNode>();
/** Chromium gives Web Audio the sound of a call only while a media element plays it too, even a muted one. */
const sinks = /* @__PURE__ */ new WeakMap<AudioNode, HTMLAudioElement>();

function tap(context: AudioContext, stream: MediaStream | HTMLMediaElement): AudioNode {
  if (!('getTracks' in stream)) return context.createMediaElementSource(stream);
  const node = context.createMediaStreamSource(stream);
  sinks.set(node, Object.assign(new Audio(), { muted: true, srcObject: stream }));
  return node;
}

export function toSourceNode(context: BaseAudioContext, stream: MediaStream | HTMLMediaElement | AudioNode): AudioNode {
  try {
    let node = 'connect' in stream ? stream : taps.get(stream);
    if (node?.context !== context && !('connect' in stream)) node = tap(context as AudioContext, stream);
    if (node?.context !== context) throw new Error('It belongs to another context.');
    taps.set(stream, node);
    return node;
  } catch (cause) {
    const remedy =
      'Give a node of this context or, if it is not offline, a media element or a stream with an audio track.';
    throw new EngineError('BAD_STREAM', `This stream cannot be played here. ${remedy}`, { cause });
  }
}
