import { EngineError } from '@engine/math';
import { checkChoice } from '@engine/math/check';
import type { AudioOptions, GameAudio } from './game-audio';
import { Mixer } from './mixer/mixer';

/**
 * Makes a mixer. It starts by itself at the player's first gesture.
 * @example
 * const audio = createAudio();
 * audio.play(await audio.load('engine.mp3'), { at: car.position, loop: true });
 * audio.update(dt); // once a frame
 */
export function createAudio(options: AudioOptions = {}): GameAudio {
  if (typeof GainNode === 'undefined') {
    throw new EngineError(
      'NO_WEB_AUDIO',
      'There is no Web Audio here. Call createAudio in a page, not in Node or a worker.',
    );
  }
  checkChoice('panning', options.panning ?? 'stereo', ['stereo', 'hrtf']);
  return new Mixer(options);
}
