export { createAudio } from './create-audio';
export type { AudioOptions, AudioStats, GameAudio } from './game-audio';
export type { Bus, DuckOptions } from './mixer/bus';
export type { Clip, ClipSource } from './mixer/clips';
export type { ReverbOptions } from './mixer/reverb';
export type { Music, MusicOptions } from './music/music';
export type { Listener } from './space/listener';
export type { Cone } from './space/cone';
export type { OcclusionTest } from './voices/occlusion';
export type { PlayOptions, SoundOptions, StreamVoice, Voice } from './voices/voice';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
