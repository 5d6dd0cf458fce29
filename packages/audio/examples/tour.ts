import type { Clip, GameAudio } from '@engine/audio';
import { createAudio } from '@engine/audio';
import { createAcoustics } from '@engine/audio/acoustics';

type Point = { x: number; y: number; z: number };

function controlVoice(audio: GameAudio, shots: Clip[], muzzle: Point): void {
  // #region voices
  audio.play(shots[0]); // Flat.
  audio.play(shots, { at: { ...muzzle }, pitchVariation: 0.05 }); // One of several, at a fixed place.

  const voice = audio.play(shots[0], { at: muzzle, loop: true, priority: 1 }); // Following.
  voice.pitch = 1.5;
  voice.fadeTo(0.5, 2);
  voice.stop(0.3);
  // #endregion voices
}

async function addAcoustics(audio: GameAudio, positions: number[], indices: number[]): Promise<void> {
  // #region acoustics
  audio.acoustics = await createAcoustics({ positions, indices }); // From '@engine/audio/acoustics'.
  // #endregion acoustics
}

function addWalls(audio: GameAudio, isBlocked: (from: Point, to: Point) => boolean): void {
  // #region walls
  audio.occlusion = (listener, source) => isBlocked(listener, source); // Or a number from 0 to 1.
  audio.setReverb({ seconds: 1.8, mix: 0.25 });
  // #endregion walls
}

async function playMusic(audio: GameAudio, calmUrl: string, battleUrl: string): Promise<void> {
  // #region music
  const calm = await audio.openMusic(calmUrl, { loop: true });
  calm.play({ fadeIn: 2 });
  calm.crossfadeTo(await audio.openMusic(battleUrl), 3);

  audio.bus('music').volume = 0.6;
  audio.bus('music').duckUnder(audio.bus('speech'));
  // #endregion music
}

const audio = createAudio();
const clip = new AudioBuffer({ length: 4800, sampleRate: 48000 });
controlVoice(audio, [clip], { x: 1, y: 0, z: 0 });
addWalls(audio, (from, to) => from.x < 0 !== to.x < 0);
await addAcoustics(audio, [-9, -1, 9, 9, -1, 9, 0, -1, -9], [0, 1, 2]);
// The smallest WAV file: a header, and six samples of silence.
const wav = 'data:audio/wav;base64,UklGRioAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQYAAACAgICAgIA=';
await playMusic(audio, wav, wav);
console.log(audio.bus('music').volume);
