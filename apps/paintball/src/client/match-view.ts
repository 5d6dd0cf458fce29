import { createVec3 } from '@engine/math';
import { adaptQuality, enableShadows, type Game, type Quality, type Shadows } from '@engine/render-babylon';
import type { Session } from '../net';
import { muzzleOf } from '../sim';
import { Balls } from './objects/balls';
import { loadDoll, type DollData } from './objects/doll-model';
import { Flares } from './objects/flares';
import { Spray } from './objects/spray';
import { PlayerModels } from './objects/player-models';
import { ZoneRing } from './objects/zone-ring';
import type { Palette } from './palette';
import { CameraRig } from './play/camera-rig';
import type { Settings } from './settings';
import { loadPictures } from './shading/pictures';
import { GameSounds } from './sound/game-sounds';
import type { BakedArena } from './world/bake';
import { Daylight } from './world/daylight';
import { ArenaView, type RenderResources } from './world/arena-view';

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
export class MatchView {
  readonly cameraRig: CameraRig;
  readonly daylight: Daylight;
  readonly sounds: GameSounds;
  readonly playerModels: PlayerModels;
  readonly quality: Quality;
  arenaView: ArenaView | undefined;
  private readonly ears = createVec3();
  private readonly balls: Balls;
  private readonly flares: Flares;
  private readonly spray: Spray;
  private readonly ring: ZoneRing;

  static async open(game: Game, palette: Palette): Promise<MatchView> {
    const { scene } = game;
    const [pictures, doll] = await Promise.all([loadPictures(scene), loadDoll()]);
    const shadows = enableShadows(scene, { casts: () => false, maxShadowedLights: 17 });
    return new MatchView(game, { scene, shadows, palette, pictures }, doll);
  }

  private constructor(
    private readonly game: Game,
    private readonly resources: RenderResources,
    doll: DollData,
  ) {
    const { scene, palette } = resources;
    this.cameraRig = new CameraRig(scene, game.input);
    this.daylight = new Daylight(scene);
    this.sounds = new GameSounds(scene, this.ears);
    this.playerModels = new PlayerModels(resources, doll);
    this.balls = new Balls(scene, palette);
    this.flares = new Flares(scene);
    this.spray = new Spray(scene, palette);
    this.ring = new ZoneRing(scene, palette);
    this.quality = adaptQuality(game, { levels: QUALITIES.length, onChange: (level) => this.useQuality(level) });
  }

  get shadows(): Shadows {
    return this.resources.shadows;
  }

  configure(settings: Settings): void {
    const { view } = this.cameraRig;
    view.sensitivity = RADIANS_A_PIXEL * settings.sensitivity;
    view.stickSpeed = 3 * Math.sqrt(settings.sensitivity);
    view.invertY = settings.invertY;
    this.game.input.smoothing = settings.smoothing;
    this.sounds.setVolumes(settings.effectsVolume, settings.musicVolume);
    this.quality.enabled = settings.quality === 'auto';
    if (settings.quality !== 'auto') this.quality.level = CHOSEN_QUALITY[settings.quality];
  }

  /** Makes ready for a session, keeping the arena's view if its arena is the one on show. */
  async showArena(baked: BakedArena, { bsp }: Session): Promise<void> {
    this.sounds.bsp = bsp;
    if (this.arenaView?.baked === baked) return;
    this.shadows.culling = undefined;
    this.arenaView?.dispose();
    this.arenaView = new ArenaView(this.resources, baked, bsp);
    this.useQuality(this.quality.level);
    this.shadows.culling = await this.arenaView.startCulling();
  }

  /** Clears away what the last round left. */
  reset(): void {
    this.daylight.set(this.arenaView?.baked.arena.night ? 0 : 1);
    this.arenaView?.reset();
    this.playerModels.reset();
    this.flares.clear();
  }

  /** Behind the title, `asPlayer` is false: the match is not heard. The caller has placed the camera. */
  update(dt: number, session: Session, asPlayer: boolean, isPaused = false): void {
    const { playerModels, sounds, cameraRig, arenaView } = this;
    const { view } = session;
    muzzleOf(view.players[view.me], this.ears);

    playerModels.update(dt, view, asPlayer ? cameraRig.view : null);
    for (const { foot, yaw } of playerModels.footfalls) {
      arenaView?.pit?.tread(foot, yaw);
      if (asPlayer) sounds.step(foot);
    }
    this.balls.update(view.balls, playerModels.gunOffsets);
    this.flares.update(dt, view.flares, this.daylight.level);
    this.spray.trail(dt, view.players);
    this.ring.update(view);
    sounds.follow(asPlayer && !isPaused ? view : null);
    arenaView?.update(dt, view.splats, this.daylight.level);
  }

  /** Shows what happened in the session's last update. */
  react({ events, view }: Session, asPlayer: boolean): void {
    for (const event of events) {
      const { type, position, direction } = event;
      this.playerModels.notice(event);
      if (!event.unseen) this.spray.show(event, this.playerModels.gunOffsets);
      if (type === 'print') this.arenaView?.pit?.tread(position, Math.atan2(-direction.x, -direction.z));
      if (asPlayer) this.sounds.hear(event, view);
    }
  }

  private useQuality(level: number): void {
    const { resolution, leaves, anisotropy, sunShadows } = QUALITIES[level];
    this.game.resolutionScale = resolution;
    this.resources.pictures.anisotropicFilteringLevel = anisotropy;
    this.daylight.sun.shadowEnabled = sunShadows;
    this.arenaView?.leaves?.setEnabled(leaves);
  }
}
