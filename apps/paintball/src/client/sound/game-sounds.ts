import type { Scene } from '@babylonjs/core/scene.js';
import { createAudio, type Clip, type Voice } from '@engine/audio';
import { attachAudio } from '@engine/audio/babylon';
import { isSegmentBlocked, type Bsp } from '@engine/bsp';
import { addScaledVec3, copyVec3, createVec3, distanceVec3, type Vec3Like } from '@engine/math';
import { EARSHOT, PISTOL, teamOf, type Flare, type GameEvent } from '../../sim';
import type { View } from '../../net';
import { assetUrl } from '../assets';

/** The files of each sound, of which one is picked at each play. */
const SOUNDS = {
  pistol: ['pistol'],
  marker: ['marker'],
  splat: ['splat1', 'splat2', 'splat3'],
  step: ['step1', 'step2'],
  hit: ['hit'],
  hurt: ['hurt'],
  jump: ['jump'],
  reload: ['reload'],
  empty: ['empty'],
  switch: ['switch'],
  throw: ['throw'],
  flare: ['flare-loop'],
  beep: ['beep'],
  go: ['go'],
  victory: ['victory'],
  defeat: ['defeat'],
};
type Sound = keyof typeof SOUNDS;

const UP = createVec3(0, 1, 0);
/** A sound is at full volume within this share of its earshot. Beyond its earshot it is lost among the nearer ones. */
const FULL_VOLUME = 1 / 6;
/** How much a hedge or a wall muffles, from 0 to 1. */
const MUFFLING = 0.7;

/** All that is heard. Sounds come from where they happen, and the level's BSP muffles them. */
export class GameSounds {
  readonly audio = createAudio({
    occlusion: (listener, source) => (this.bsp && isSegmentBlocked(this.bsp, listener, source) ? MUFFLING : 0),
  });
  bsp: Bsp | undefined;
  private readonly clips = new Map<string, Clip[]>();
  private readonly hisses = new Map<number, { voice: Voice; at: Vec3Like }>();
  private started = false;

  constructor(
    scene: Scene,
    private readonly ears: Vec3Like,
  ) {
    attachAudio(this.audio, scene, { at: ears });
  }

  /** Fetches the effects and starts the music, unless that was done before. Play does not wait for it. */
  async start(): Promise<void> {
    if (this.started) return;
    this.started = true;
    const loadSound = async ([name, files]: [string, string[]]): Promise<void> => {
      this.clips.set(name, await Promise.all(files.map((file) => this.audio.load(assetUrl(`sound/${file}.wav`)))));
    };
    await Promise.all(Object.entries(SOUNDS).map(loadSound));
    (await this.audio.openMusic(assetUrl('sound/music.mp3'), { loop: true })).play({ fadeIn: 2 });
  }

  setVolumes(effects: number, music: number): void {
    this.audio.bus('effects').volume = effects;
    this.audio.bus('music').volume = music;
  }

  hear({ type, player, other, weapon, position, direction }: GameEvent, { me, winner }: View): void {
    switch (type) {
      case 'shot':
        return this.playAt(weapon === PISTOL ? 'pistol' : 'marker', position, EARSHOT.shot);
      case 'impact':
        return this.playAt('splat', addScaledVec3(position, direction, 0.1, createVec3()), EARSHOT.impact, 0.7);
      case 'hit':
        if (player === me) this.play('hit');
        return other === me ? this.play('hurt') : this.playAt('splat', position, EARSHOT.hit);
      case 'out':
        return player === me ? this.play('hit', 0.7) : undefined;
      case 'step':
        return this.step(position);
      case 'land':
      case 'stick':
        return this.step(position, 1);
      case 'jump':
      case 'reload':
      case 'empty':
      case 'switch':
      case 'throw':
        return this.playAt(type, addScaledVec3(position, UP, 0.3, createVec3()), EARSHOT[type], 0.7);
      case 'count':
        return this.play('beep');
      case 'start':
        return this.play('go');
      case 'end':
        return this.play(winner === 1 - teamOf(me) ? 'defeat' : 'victory');
    }
  }

  step(foot: Vec3Like, volume = 0.5): void {
    this.playAt('step', addScaledVec3(foot, UP, 0.2, createVec3()), EARSHOT.step, volume);
  }

  /** Keeps one hiss going for each flare. */
  followFlares(flares: readonly Flare[]): void {
    for (const [id, { voice }] of this.hisses) {
      if (flares.some((flare) => flare.id === id)) continue;
      voice.stop(0.2);
      this.hisses.delete(id);
    }
    const clips = this.clips.get('flare');
    if (!clips) return;
    for (const { id, position, brightness } of flares) {
      let hiss = this.hisses.get(id);
      if (!hiss) {
        const at = copyVec3(position, createVec3());
        hiss = { at, voice: this.audio.play(clips, { at, loop: true, distance: 2, pitchVariation: 0.1 }) };
        this.hisses.set(id, hiss);
      }
      copyVec3(position, hiss.at);
      hiss.voice.volume = 0.5 * brightness;
    }
  }

  private play(sound: Sound, pitch = 1): void {
    const clips = this.clips.get(sound);
    if (clips) this.audio.play(clips, { pitch, priority: 1 });
  }

  private playAt(sound: Sound, position: Vec3Like, earshot: number, volume = 1): void {
    const clips = this.clips.get(sound);
    if (!clips || distanceVec3(position, this.ears) > earshot) return;
    const distance = earshot * FULL_VOLUME;
    this.audio.play(clips, { at: copyVec3(position, createVec3()), distance, volume, pitchVariation: 0.07 });
  }
}
