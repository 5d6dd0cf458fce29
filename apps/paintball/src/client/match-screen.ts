import type { Game } from '@engine/render-babylon';
import type { Session } from '../net';
import { Ending } from './ending';
import type { Palette } from './palette';
import { Controls } from './play/controls';
import { Lesson } from './play/lesson';
import type { SettingsStore } from './settings';
import type { MatchView } from './match-view';
import { Crosshair } from './ui/crosshair';
import { Figures } from './ui/figures';
import { Hud } from './ui/hud';
import type { Menus } from './ui/menus';
import { Minimap } from './ui/minimap';
import type { BakedArena } from './world/bake';

const LIGHT_A_TAP = 0.1;
const LIGHT_A_SECOND = 0.5;

/** One frame of play: controls in, then the session, then all that shows it. */
export class MatchScreen {
  readonly controls: Controls;
  readonly hud: Hud;
  readonly figures: Figures;
  readonly ending: Ending;
  private readonly crosshair: Crosshair;
  private minimap: Minimap | undefined;
  private round = NaN;
  private points = 0;

  constructor(
    private readonly game: Game,
    private readonly matchView: MatchView,
    private readonly menus: Menus,
    private readonly palette: Palette,
    private readonly settings: SettingsStore,
  ) {
    this.controls = new Controls(game.input, matchView.cameraRig.view);
    this.crosshair = new Crosshair(this.controls, matchView.cameraRig.view);
    this.hud = new Hud(game.input, palette);
    this.figures = new Figures(game, matchView.shadows);
    this.ending = new Ending(game, matchView, palette);
  }

  begin(session: Session, { arena, pvs }: BakedArena): void {
    this.minimap = new Minimap(arena, pvs, this.palette);
    this.hud.lesson = this.settings.values.hasLearned ? undefined : new Lesson();
    this.startRound(session);
  }

  /** Shows a change of keys or team colours. */
  refresh(): void {
    this.minimap?.reset();
    this.hud.refreshHints();
  }

  update(frameTime: number, session: Session): void {
    const { matchView, controls, crosshair, hud } = this;
    const { view } = session;
    // Others cannot be made to wait, and the dance goes on behind the results.
    const runs = this.menus.isPlaying || session.room !== null || view.phase === 'over';
    const dt = runs ? frameTime : 0;
    if (runs) {
      controls.update(dt, session);
      session.update(dt, controls.input);
      matchView.react(session, true);
      for (const event of session.events) {
        if (event.type === 'respawn' && event.player === view.me) matchView.cameraRig.cut(session);
        crosshair.notice(event, view.me);
        hud.notice(event, view);
      }
    }
    if (view.round !== this.round) this.startRound(session);
    if (session.room === null) this.changeLight(dt);
    if (view.phase === 'over') this.ending.update(dt, session);
    else matchView.cameraRig.follow(dt, session);
    matchView.update(dt, session, true, !runs);
    const { points } = view.players[view.me];
    if (points > this.points) matchView.sounds.play('point');
    this.points = points;

    const { camera, yaw } = matchView.cameraRig.view;
    crosshair.update(dt, view);
    hud.update(dt, view);
    this.minimap?.update(frameTime, view, camera.position, yaw);
    this.figures.update(frameTime, session);
    if (hud.lesson && !hud.lesson.step) {
      hud.lesson = undefined;
      this.settings.change({ hasLearned: true });
    }
    this.menus.countDown(session.online?.rematchIn ?? -1);
    if (this.ending.isDone && this.menus.isPlaying) this.menus.showResults(view, this.palette);
  }

  private startRound(session: Session): void {
    this.round = session.view.round;
    this.ending.reset();
    this.menus.hideResults();
    this.minimap?.reset();
    this.matchView.reset();
    this.matchView.cameraRig.open(session);
  }

  private changeLight(dt: number): void {
    const { input } = this.game;
    const { daylight } = this.matchView;
    const taps = Number(input.pressed('brighter')) - Number(input.pressed('darker'));
    const change = taps * LIGHT_A_TAP || input.axis('darker', 'brighter') * LIGHT_A_SECOND * dt;
    if (change !== 0) daylight.set(daylight.level + change);
  }
}
