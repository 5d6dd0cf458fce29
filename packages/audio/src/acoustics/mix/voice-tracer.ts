// Keeps the paths of a mixer's voices up to date within a fixed budget. A search costs as much as the rest of an update,
// so a voice keeps its routes from frame to frame, and only their ends are moved along. Each frame then solves afresh the
// voices that most need it: the loud, the far moved and the long neglected. A scene at rest costs no rays.
//
// The work stays on the main thread. From a worker the answer would come a frame or more late, too late for the first
// sample of a shot, and at no fixed time in an offline render.
import { MAX_GAIN_SLOPE } from '../../graph/fader';
import { ParamFollower } from '../../graph/param-follower';
import type { PathTracer, TracerHost } from '../../voices/path-tracer';
import { TopList } from '../../voices/top-list';
import type { VoiceState } from '../../voices/voice-state';
import { longestPath, type AcousticModel } from '../acoustic-model';
import { Blend } from '../paths/blend';
import { Point } from '../rays/point';
import { ListenerRoom, reverbLevel, type RoomSettings } from './listener-room';
import { ReverbSend } from './reverb-bank';
import { RoomCache } from './room-cache';
import { TracedPath } from './traced-path';

/** What one frame may spend, in the units of `TreeRay.work`. A search that overruns is paid for by the frames after it. */
const FRAME_WORK = 3000;
/** Voices that are starting have a budget of their own, which saves up to this many frames' worth for a burst. */
const START_FRAMES = 150;
const START_SHARE = 0.25;
/** One search may overrun by this many frames' worth before it settles for a route that may not be the shortest. */
const SEARCH_FRAMES = 10;
const MOST_SOLVES = 16;
/** Ends that have moved less than this many metres are at rest. */
const AT_REST = 0.02;
/** Other routes are looked for once the ends have moved by this many metres, plus this share of their distance. */
const SEARCH_STEP = 1;
const SEARCH_SHARE = 0.05;
/** An audible voice counts as this much more urgent than a silent one. */
const AUDIBLE_URGENCY = 16;
const GLIDE_SECONDS = 0.07;
/** The room round a source is read again after this many metres. */
const ROOM_STEP = 1;
/** Reverb fades with the square root of what distance leaves, until it is this many times the direct sound. */
const MOST_SEND = 6;

export class VoiceTracer implements PathTracer {
  #model: AcousticModel;
  #host: TracerHost;
  #settings: RoomSettings;
  #room: ListenerRoom;
  #sourceRooms: RoomCache;
  #frameWork: number;
  #budget = 0.5;
  #startBudget = 0.5;
  #mostUrgent = new TopList<VoiceState>(MOST_SOLVES);
  #blend = new Blend();
  #listener = new Point().set(Infinity, 0, 0);
  #listenerShift = new Point();
  #listenerInAir = new Point();
  #source = new Point();
  #scratch = new Point();
  #hasWarned = false;

  constructor(model: AcousticModel, host: TracerHost, output: AudioNode, settings: RoomSettings & { effort: number }) {
    this.#model = model;
    this.#host = host;
    this.#settings = settings;
    this.#room = new ListenerRoom(model, host, output, settings);
    this.#sourceRooms = new RoomCache(model);
    this.#frameWork = FRAME_WORK * settings.effort;
    this.#startBudget = START_FRAMES * this.#frameWork;
  }

  beginFrame(): void {
    const { ray } = this.#model.obstacles;
    const { dt, metres } = this.#host.listenerState;
    const before = ray.work;
    this.#model.beforeQuery?.();
    if (this.#readListener() && this.#room.start < Infinity) this.#room.update(this.#listenerInAir, dt);
    this.#budget = Math.min(this.#frameWork, this.#budget + this.#frameWork) - (ray.work - before);
    this.#startBudget = Math.min(START_FRAMES * this.#frameWork, this.#startBudget + START_SHARE * this.#frameWork);
    if (metres !== this.#model.metres && !this.#hasWarned) {
      this.#hasWarned = true;
      console.warn(
        `The listener's distanceFactor is ${metres}. Give createAcoustics the same, and not ${this.#model.metres}.`,
      );
    }
  }

  consider(voice: VoiceState): void {
    if (!this.#readSource(voice)) return;
    const { arrival, nodes } = voice;
    const path = (arrival.path as TracedPath | undefined) ?? this.#createPath(voice);
    const host = this.#host;
    if (nodes && !path.isStraight) {
      const { dt } = host.listenerState;
      this.#approach(path, 1 - Math.exp(-dt / GLIDE_SECONDS), dt);
    }
    const openLoudness = arrival.openGain * arrival.volume;
    if (!nodes && !(openLoudness > (voice.priority > host.cutoffRank ? 0 : host.cutoff))) return;
    const staleness = this.#staleness(voice, path);
    if (staleness === 0) return;
    const mostUrgent = this.#mostUrgent;
    const importance =
      Math.sqrt(openLoudness * (arrival.loudness + 0.03 * openLoudness)) * (nodes ? AUDIBLE_URGENCY : 1);
    mostUrgent.score = importance * staleness * (host.frame.number - path.solvedFrame);
    mostUrgent.consider(voice);
  }

  finishFrame(): void {
    const mostUrgent = this.#mostUrgent;
    const { ray } = this.#model.obstacles;
    for (let i = 0; i < mostUrgent.count && this.#budget > 0; i++) {
      const voice = mostUrgent.items[i] as VoiceState;
      const path = voice.arrival.path as TracedPath | undefined;
      if (!path) continue;
      const before = ray.work;
      this.#readSource(voice);
      this.#solve(path, this.#reachOf(voice));
      if (voice.nodes) this.#readRoom(path, this.#budget > this.#frameWork / 2);
      else this.#approach(path, 1, Infinity);
      this.#budget -= ray.work - before;
    }
    mostUrgent.clear();
  }

  prepare(voice: VoiceState): void {
    if (!this.#readListener() || !this.#readSource(voice)) return;
    const { ray } = this.#model.obstacles;
    const before = ray.work;
    const path = (voice.arrival.path as TracedPath | undefined) ?? this.#createPath(voice);
    const canAfford = this.#startBudget > 0;
    if (canAfford && this.#staleness(voice, path) > 0) this.#solve(path, this.#reachOf(voice));
    this.#readRoom(path, canAfford);
    this.#approach(path, 1, Infinity);
    if (canAfford) this.#startBudget -= ray.work - before;
  }

  send(voice: VoiceState): void {
    const { arrival, nodes } = voice;
    const path = arrival.path as TracedPath | undefined;
    const { reverb, reflections } = this.#settings;
    const spatializer = nodes?.spatializer;
    if (!path || !spatializer || reverb + reflections === 0) return;
    const { frame } = this.#host;
    const room = this.#room;
    if (frame.now <= room.start) room.update(this.#listenerInAir, 0);
    if (path.spatializer !== spatializer) {
      path.spatializer = spatializer;
      path.sourceSend = undefined;
      path.listenerSend = new ParamFollower(spatializer.addSend(room.input, false).gain, 0.1, nodes.start, 0);
    }
    const level =
      voice.bus.sendGainAt(frame.now + frame.horizon) * Math.min(MOST_SEND, 1 / Math.sqrt(arrival.distanceGain));
    const send = path.listenerSend as ParamFollower;
    send.wanted = level;
    send.maxSlope = MAX_GAIN_SLOPE / (arrival.loudness + 0.01);
    send.follow(frame);

    // The source's room is heard from where the sound comes, but only as far as it differs from the listener's own.
    const ring = reverb > 0 && path.roomAt.x < Infinity ? reverb * reverbLevel(path.room) : 0;
    if (ring === 0 && !path.sourceSend) return;
    const likeness = Math.max(0, Math.min(1, 2 - 2 * Math.abs(Math.log2(path.room.seconds / room.seconds))));
    const beyond = Math.sqrt(Math.max(0, ring * ring - 2 * likeness * room.level * room.level));
    if (beyond === 0 && !path.sourceSend) return;
    path.sourceSend ??= new ReverbSend(room.bank, nodes.start, (slot) => spatializer.addSend(slot, true));
    if (ring > 0) path.sourceSend.seconds = path.room.seconds;
    path.sourceSend.level = level * beyond;
    path.sourceSend.follow(frame);
  }

  release(voice: VoiceState): void {
    voice.arrival.path = undefined;
  }

  dispose(): void {
    this.#room.dispose();
  }

  /** Returns false while the listener has never had a finite position. */
  #readListener(): boolean {
    const { motion } = this.#host.listenerState;
    if (!motion.isPlaced) return false;
    const at = this.#scratch.set(motion.x, motion.y, motion.z).scale(this.#model.metres);
    if (at.distanceTo(this.#listener) > 0) this.#model.paths.escape.find(this.#listener.copy(at), this.#listenerShift);
    this.#listenerInAir.copy(at).addScaled(this.#listenerShift, 1);
    return true;
  }

  #readSource({ motion }: VoiceState): boolean {
    this.#source.set(motion.x, motion.y, motion.z).scale(this.#model.metres);
    return motion.isPlaced && this.#listener.x < Infinity;
  }

  /** Starts a path with what a few rays tell: whether the way is clear, and what walls are in it. */
  #createPath(voice: VoiceState): TracedPath {
    const path = (voice.arrival.path = new TracedPath());
    this.#solve(path, 0);
    // A voice that is already sounding glides from the straight line, and needs its real path to glide to.
    if (!voice.nodes) this.#approach(path, 1, Infinity);
    else this.#solve(path, this.#reachOf(voice));
    if (voice.nodes) this.#readRoom(path, true);
    return path;
  }

  /** How many metres a path may have before the voice is too quiet to matter. */
  #reachOf({ arrival, nodes, priority }: VoiceState): number {
    const host = this.#host;
    const cutoff = priority > host.cutoffRank ? 1e-4 : nodes ? host.cutoff / 3 : host.cutoff;
    const audible = arrival.reachAt(cutoff / arrival.volume, host.listenerState);
    return Math.min(audible, longestPath(this.#listener.distanceTo(this.#source)));
  }

  /** From 0 for a path that is up to date to 1 for one that may be quite wrong. */
  #staleness(voice: VoiceState, path: TracedPath): number {
    const { changes } = this.#model;
    const { routes, routeCount } = path.propagation;
    const listener = this.#listener;
    const source = this.#source;
    if (path.changes !== changes.count && !path.isDisturbed) {
      let length = listener.distanceTo(source);
      for (let i = 0; i < routeCount; i++) length = Math.max(length, routes[i].length);
      // With no open route, any door may open one.
      const reach = path.gain < 0.1 ? longestPath(length) : 1.2 * length + 4;
      path.isDisturbed = changes.isNear(path.changes, listener, source, reach);
      path.changes = changes.count;
    }
    if (path.isDisturbed || (routeCount === 0 && this.#reachOf(voice) > 1.5 * path.searchedLength)) return 1;
    const moved = listener.distanceTo(path.solvedListener) + source.distanceTo(path.solvedSource);
    if (moved > AT_REST) return Math.min(1, moved);
    return voice.nodes && this.#settings.reverb > 0 && source.distanceTo(path.roomAt) > ROOM_STEP ? 0.2 : 0;
  }

  #solve(path: TracedPath, reach: number): void {
    const { paths, changes } = this.#model;
    const { propagation } = path;
    const listener = this.#listener;
    const source = this.#source;
    const moved = listener.distanceTo(path.searchedListener) + source.distanceTo(path.searchedSource);
    const wasFarEnough =
      propagation.routeCount > 0 ? path.searchedLength > 0 : reach <= 1.5 * path.searchedLength && reach > 0;
    const mayReuse =
      wasFarEnough && !path.isDisturbed && moved < SEARCH_STEP + SEARCH_SHARE * listener.distanceTo(source);
    propagation.listenerShift.copy(this.#listenerShift);
    paths.maxLength = reach;
    paths.maxWork = SEARCH_FRAMES * this.#frameWork;
    if (paths.solve(listener, source, mayReuse, propagation)) {
      path.searchedListener.copy(listener);
      path.searchedSource.copy(source);
      path.searchedLength = reach;
    }
    path.solvedListener.copy(listener);
    path.solvedSource.copy(source);
    path.solvedFrame = this.#host.frame.number;
    path.changes = changes.count;
    // A body may have shut the way, and a search that might go no distance has not looked for another.
    path.isDisturbed = reach === 0 && propagation.routeCount > 0 && propagation.routes[0].lowPass < 0.5;
    path.isStraight &&= propagation.isClear;
  }

  #readRoom(path: TracedPath, mayMeasure: boolean): void {
    if (this.#settings.reverb === 0) return;
    const at = this.#scratch.copy(this.#source).addScaled(path.propagation.sourceShift, 1);
    if (this.#sourceRooms.read(at, mayMeasure, path.room)) path.roomAt.copy(this.#source);
  }

  #approach(path: TracedPath, share: number, dt: number): void {
    const blend = this.#blend;
    blend.evaluate(path.propagation, this.#listener, this.#source);
    if (path.propagation.isClear && (share === 1 || path.isNearlyStraight)) path.straighten();
    else path.approach(blend, this.#scratch.between(this.#listener, this.#source).normalize(), share, dt);
  }
}
