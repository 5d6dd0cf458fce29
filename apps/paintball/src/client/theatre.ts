import { createVec3 } from '@engine/math';
import { adaptQuality, enableShadows, type Game, type Quality, type Shadows } from '@engine/render-babylon';
import type { Session } from '../net';
import { muzzleOf } from '../sim';
import { Balls } from './actors/balls';
import { loadDoll, type DollData } from './actors/doll-model';
import { Flares } from './actors/flares';
import { Spray } from './actors/spray';
import { Troupe } from './actors/troupe';
import type { Palette } from './palette';
import { Director } from './play/director';
import type { Settings } from './settings';
import { loadPictures } from './shading/pictures';
import { Soundscape } from './sound/soundscape';
import type { BakedArena } from './world/bake';
import { Daylight } from './world/daylight';
import { Stage, type Workshop } from './world/stage';

/** From the cheapest to the best. */
const QUALITIES = [
  { resolution: 0.5, leaves: false, anisotropy: 1, sunShadows: false },
  { resolution: 0.62, leaves: false, anisotropy: 2, sunShadows: true },
  { resolution: 0.8, leaves: true, anisotropy: 4, sunShadows: true },
  { resolution: 1, leaves: true, anisotropy: 8, sunShadows: true },
];
const CHOSEN_QUALITY = { low: 0, medium: 2, high: 3 };
const RADIANS_A_PIXEL = 0.0022;

/** Shows and sounds a session. It only reads the session, and knows nothing of menus. */
export class Theatre {
  readonly director: Director;
  readonly daylight: Daylight;
  readonly sounds: Soundscape;
  readonly troupe: Troupe;
  readonly quality: Quality;
  stage: Stage | undefined;
  private readonly ears = createVec3();
  private readonly balls: Balls;
  private readonly flares: Flares;
  private readonly spray: Spray;

  static async open(game: Game, palette: Palette): Promise<Theatre> {
    const { scene } = game;
    const [pictures, doll] = await Promise.all([loadPictures(scene), loadDoll()]);
    const shadows = enableShadows(scene, { casts: () => false, maxShadowedLights: 17 });
    return new Theatre(game, { scene, shadows, palette, pictures }, doll);
  }

  private constructor(
    private readonly game: Game,
    private readonly workshop: Workshop,
    doll: DollData,
  ) {
    const { scene, palette } = workshop;
    this.director = new Director(scene, game.input);
    this.daylight = new Daylight(scene);
    this.sounds = new Soundscape(scene, this.ears);
    this.troupe = new Troupe(workshop, doll);
    this.balls = new Balls(scene, palette);
    this.flares = new Flares(scene);
    this.spray = new Spray(scene, palette);
    this.quality = adaptQuality(game, { levels: QUALITIES.length, onChange: (level) => this.useQuality(level) });
  }

  get shadows(): Shadows {
    return this.workshop.shadows;
  }

  configure(settings: Settings): void {
    const { view } = this.director;
    view.sensitivity = RADIANS_A_PIXEL * settings.sensitivity;
    view.stickSpeed = 3 * Math.sqrt(settings.sensitivity);
    view.invertY = settings.invertY;
    this.game.input.smoothing = settings.smoothing;
    this.sounds.setVolumes(settings.effectsVolume, settings.musicVolume);
    this.quality.enabled = settings.quality === 'auto';
    if (settings.quality !== 'auto') this.quality.level = CHOSEN_QUALITY[settings.quality];
  }

  /** Makes ready for a session, keeping the stage if its arena is the one on show. */
  async setStage(baked: BakedArena, { bsp, arena }: Session): Promise<void> {
    this.sounds.bsp = bsp;
    this.daylight.set(arena.night ? 0 : 1);
    if (this.stage?.baked === baked) return;
    this.shadows.culling = undefined;
    this.stage?.dispose();
    this.stage = new Stage(this.workshop, baked, bsp);
    this.useQuality(this.quality.level);
    this.shadows.culling = await this.stage.startCulling();
  }

  /** Clears away what the last round left. */
  wash(): void {
    this.stage?.wash();
    this.troupe.wash();
    this.flares.clear();
  }

  /** Behind the title, `asPlayer` is false: the match is seen from afar and not heard. */
  update(dt: number, session: Session, asPlayer: boolean): void {
    const { troupe, sounds, director, stage } = this;
    const { view } = session;
    if (asPlayer) director.follow(dt, session);
    else director.tour(dt, session);
    muzzleOf(view.players[view.me], this.ears);

    troupe.update(dt, view, asPlayer ? director.view : null);
    for (const { foot, yaw } of troupe.footfalls) {
      stage?.pit?.tread(foot, yaw);
      if (asPlayer) sounds.step(foot);
    }
    this.balls.update(view.balls, troupe.gunOffsets);
    this.flares.update(dt, view.flares, this.daylight.level);
    sounds.followFlares(asPlayer ? view.flares : []);
    stage?.update(dt, view.splats, this.daylight.level);
  }

  /** Shows what happened in the session's last update. */
  react({ events, view }: Session, asPlayer: boolean): void {
    for (const event of events) {
      this.troupe.notice(event);
      this.spray.show(event, this.troupe.gunOffsets);
      if (asPlayer) this.sounds.hear(event, view);
    }
  }

  private useQuality(level: number): void {
    const { resolution, leaves, anisotropy, sunShadows } = QUALITIES[level];
    this.game.resolutionScale = resolution;
    this.workshop.pictures.anisotropicFilteringLevel = anisotropy;
    this.daylight.sun.shadowEnabled = sunShadows;
    this.stage?.leaves?.setEnabled(leaves);
  }
}
