import { createTouchControls, type Game, type TouchControls } from '@engine/render-babylon';
import type { Session, View } from '../../net';
import { teamOf } from '../../sim';
import type { LevelRequest } from '../levels/level-job';
import type { Palette } from '../palette';
import { TOUCH_BUTTONS } from '../play/actions';
import type { SettingsStore } from '../settings';
import { byId, onClick, showAll } from './dom';
import { listKeys, listRebindableKeys } from './keys';
import { bindLevelDialog } from './level-dialog';
import { notify } from './notices';
import { GOALS, tabulateScores } from './scoreboard';
import { bindForm } from './settings-forms';
import { copyLink, showLink } from './share';

/** What the menus can ask of the game. */
export interface Commands {
  play(): void;
  host(): void;
  leave(): void;
  rematch(): void;
  newMaze(): void;
  chooseLevel(): void;
  rereadLevel(reading: LevelRequest['reading']): void;
}

export type Screen = 'title' | 'match';
type DialogName = 'menu' | 'results' | 'help' | 'settings' | 'level';
const dialog = (name: DialogName): HTMLDialogElement => byId(name);

/** The title screen and the dialogs. While one is up, the game gets no input. */
export class Menus {
  private readonly dialogs = (['level', 'settings', 'help', 'results', 'menu'] as const).map(dialog);
  private readonly touch: TouchControls;
  private screen: Screen = 'title';

  constructor(
    private readonly game: Game,
    private readonly settings: SettingsStore,
    commands: Commands,
  ) {
    this.touch = createTouchControls(game.input, { buttons: TOUCH_BUTTONS, parent: byId('touch') });
    this.bindSettings();
    const thenPlay = (command: () => void) => (): void => {
      command();
      this.takeMouse();
    };
    onClick('#play', thenPlay(commands.play));
    onClick('#rematch', thenPlay(commands.rematch));
    onClick('.host', commands.host);
    onClick('.leave', commands.leave);
    onClick('#new-maze', commands.newMaze);
    onClick('.open-level', commands.chooseLevel);
    onClick('#open-menu', () => this.open('menu'));
    onClick('#copy-link', () => void copyLink());
    onClick('[data-opens]', (button) => this.open(button.dataset.opens as DialogName));
    onClick('[data-closes]', (button) => {
      button.closest('dialog')?.close();
      if (this.isPlaying) this.takeMouse();
    });
    // After the mouse is taken, since fullscreen uses up the click that both need.
    onClick('.fullscreen', () => void this.toggleFullscreen());
    showAll('.fullscreen', document.fullscreenEnabled);
    // Left with the focus, a button would take the space bar from the jump.
    for (const button of byId('tools').children)
      button.addEventListener('mousedown', (event) => event.preventDefault());

    bindLevelDialog(commands.rereadLevel);
    // The browser keeps Escape to itself while the pointer is locked, so the lock's end stands for that key.
    document.addEventListener('pointerlockchange', () => !game.input.locked && this.isPlaying && this.open('menu'));
  }

  /** True in a match with no dialog over it. */
  get isPlaying(): boolean {
    return this.screen === 'match' && !this.topDialog;
  }

  /** What a gamepad should move through now. */
  get front(): HTMLElement | null {
    return this.topDialog ?? (this.screen === 'title' ? byId('title') : null);
  }

  private get topDialog(): HTMLDialogElement | undefined {
    return this.dialogs.find((each) => each.open);
  }

  show(screen: Screen, session: Session): void {
    document.body.dataset.screen = this.screen = screen;
    for (const each of this.dialogs) each.close();
    if (screen === 'match') (document.activeElement as HTMLElement | null)?.blur();
    else if (!byId('title').contains(document.activeElement)) byId('play').focus();
    if (screen === 'title') this.game.input.unlockPointer();

    byId('menu-title').textContent = session.room ? 'Your room is open' : 'Paused';
    byId('menu').classList.toggle('online', session.room !== null);
    showLink(session);
  }

  /** Turns the title into an invitation to a room, or back. */
  setInvited(invited: boolean, canHost: boolean): void {
    byId('play').textContent = invited ? 'Join' : 'Play';
    byId('invitation').hidden = !invited;
    byId('setup').classList.toggle('invited', invited);
    showAll('.host', canHost && !invited);
  }

  open(name: DialogName): void {
    const { input } = this.game;
    if (name === 'help') listKeys(input);
    if (name === 'settings') this.listKeys();
    dialog(name).showModal();
    input.unlockPointer();
  }

  showResults(view: View, palette: Palette): void {
    byId('verdict').dataset.team = String(view.winner);
    byId('verdict').textContent = view.winner < 0 ? 'A draw' : view.winner === teamOf(view.me) ? 'Victory!' : 'Defeat';
    byId('final-scores').replaceChildren(...tabulateScores(view, palette));
    this.open('results');
  }

  hideResults(): void {
    dialog('results').close();
  }

  /** Call once a frame, after the input was polled. */
  update(): void {
    const { input } = this.game;
    if (input.pressed('menu')) this.open('menu');
    if (input.pressed('help')) this.open('help');
    if (input.pressed('fullscreen')) void this.toggleFullscreen();
    if (input.enabled !== this.isPlaying) input.enabled = this.touch.visible = this.isPlaying;
  }

  private bindSettings(): void {
    const { settings } = this;
    bindForm('setup', settings);
    const names = bindForm('settings-form', settings);
    onClick('#reset-settings', () => {
      this.game.input.resetBindings();
      settings.change(Object.fromEntries([...names, 'bindings'].map((name) => [name, undefined])));
      this.listKeys();
    });
    settings.follow(({ mode }) => {
      byId('mode-rule').textContent = `${GOALS[mode]}.`;
      for (const group of document.querySelectorAll('fieldset')) {
        group.disabled = mode === 'free' && group.querySelector('[name=skill], [name=teamSize]') !== null;
      }
    });
  }

  private listKeys(): void {
    const { input } = this.game;
    listRebindableKeys(input, () => this.settings.change({ bindings: input.saveBindings() }));
  }

  private takeMouse(): void {
    const { input } = this.game;
    if (input.device === 'keyboard' && !matchMedia('(pointer: coarse)').matches) void input.lockPointer();
  }

  private async toggleFullscreen(): Promise<void> {
    const was = Boolean(document.fullscreenElement);
    const is = await this.game.toggleFullscreen(document.documentElement);
    if (is === was) notify('The browser does not allow fullscreen here.', 'problem');
  }
}
