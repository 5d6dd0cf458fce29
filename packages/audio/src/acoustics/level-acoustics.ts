import { createVec3, type Vec3Like } from '@engine/math';
import { checkPoint } from '@engine/math/check';
import type { PathTracer, TracerHost, TracerSource } from '../voices/path-tracer';
import { AcousticModel, longestPath } from './acoustic-model';
import type { AcousticBody, AcousticBodyOptions, AcousticMesh, Acoustics, Hearing, Room, SoundPath } from './acoustics';
import type { BakedLevel } from './bake/bake-level';
import type { LevelBaker } from './level-baker';
import { VoiceTracer } from './mix/voice-tracer';
import { MovingBody } from './moving-body';
import { Blend } from './paths/blend';
import { Propagation } from './paths/route';
import { Point } from './rays/point';
import { RoomMeasure } from './rooms/room-meter';

type Meshes = AcousticMesh | readonly AcousticMesh[];

/** `findPaths` leaves out those with less say than this. */
const LEAST_SHARE = 0.01;
/** A direct question may search for some tens of milliseconds, in the units of `TreeRay.work`. */
const QUESTION_WORK = 500_000;

export class LevelAcoustics implements Acoustics, TracerSource {
  resolution = 0.5;
  readonly model: AcousticModel;
  readonly baker: LevelBaker;
  #latestBake: Promise<void> | undefined;
  #baking: AbortController | undefined;
  #propagation = new Propagation();
  #blend = new Blend();
  #listener = new Point();
  #source = new Point();
  #room = new RoomMeasure();

  constructor(baker: LevelBaker, level: BakedLevel) {
    this.baker = baker;
    this.model = new AcousticModel(level, baker.table.materials, baker.settings.distanceFactor);
    this.resolution = level.resolution;
  }

  hear(listener: Vec3Like, source: Vec3Like, out?: Hearing): Hearing {
    const { direction, gain, length, dullness } = this.#solve(listener, source);
    // Equal openings on opposite sides cancel out.
    if (direction.length() < 1e-3) direction.between(this.#listener, this.#source);
    if (direction.normalize().length() === 0) direction.set(0, 1, 0);
    out ??= { volume: 0.5, direction: createVec3(), distance: 0.5, dullness: 0.5 };
    out.volume = gain / Math.max(1, length);
    out.direction.x = direction.x;
    out.direction.y = direction.y;
    out.direction.z = direction.z;
    out.distance = length / this.model.metres;
    out.dullness = dullness;
    return out;
  }

  findPaths(listener: Vec3Like, source: Vec3Like): SoundPath[] {
    const { throughWeight } = this.#solve(listener, source);
    const { routes, routeCount } = this.#propagation;
    const { metres } = this.model;
    const toWorld = ({ x, y, z }: Point): Vec3Like => ({ x: x / metres, y: y / metres, z: z / metres });
    const pathBy = (bends: Point[], share: number, isThroughWall: boolean): SoundPath => ({
      points: [this.#listener, ...bends, this.#source].map(toWorld),
      share,
      isThroughWall,
    });
    const paths = routes
      .slice(0, routeCount)
      .map(({ points, count, weight, lowPass }) => pathBy(points.slice(1, count - 1), weight, lowPass < 0.05))
      .concat(pathBy([], throughWeight, true))
      .filter(({ share }) => share >= LEAST_SHARE);
    const total = paths.reduce((sum, { share }) => sum + share, 0);
    return paths.map((path) => ({ ...path, share: path.share / total })).sort((a, b) => b.share - a.share);
  }

  roomAt(point: Vec3Like): Room {
    const { paths, rooms } = this.model;
    this.model.beforeQuery?.();
    const at = this.#read('point', point, this.#listener);
    paths.escape.find(at, this.#source);
    rooms.measure(at.addScaled(this.#source, 1), this.#room);
    return { seconds: this.#room.seconds, enclosure: this.#room.enclosure };
  }

  addBody(mesh: Meshes, options: AcousticBodyOptions = {}): AcousticBody {
    const body = new MovingBody(this.model, this.baker.buildTree(mesh));
    body.moveTo(options.position ?? createVec3(), options.rotation);
    return body;
  }

  async setLevel(meshes: Meshes): Promise<void> {
    const baking = new AbortController();
    // Bad meshes throw here, and leave a bake that is under way to finish.
    const bake = this.baker.bake(meshes, { signal: baking.signal });
    this.#baking?.abort();
    this.#baking = baking;
    this.#latestBake = bake.then(
      (level) => (baking.signal.aborted ? this.#latestBake : this.useLevel(level)),
      (error) => (baking.signal.aborted ? this.#latestBake : Promise.reject(error)),
    );
    return this.#latestBake;
  }

  useLevel(level: BakedLevel): void {
    this.model.setLevel(level);
    this.resolution = level.resolution;
  }

  createTracer(host: TracerHost, output: AudioNode): PathTracer {
    return new VoiceTracer(this.model, host, output, this.baker.settings);
  }

  #read(name: string, point: Vec3Like, out: Point): Point {
    checkPoint(name, point);
    return out.set(point.x, point.y, point.z).scale(this.model.metres);
  }

  #solve(listenerAt: Vec3Like, sourceAt: Vec3Like): Blend {
    const { paths } = this.model;
    this.model.beforeQuery?.();
    const listener = this.#read('listener', listenerAt, this.#listener);
    const source = this.#read('source', sourceAt, this.#source);
    paths.escape.find(listener, this.#propagation.listenerShift);
    paths.maxLength = longestPath(listener.distanceTo(source));
    paths.maxWork = QUESTION_WORK;
    paths.solve(listener, source, false, this.#propagation);
    this.#blend.evaluate(this.#propagation, listener, source);
    return this.#blend;
  }
}
