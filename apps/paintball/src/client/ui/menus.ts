import { createTouchControls, type Game, type TouchControls } from '@engine/render-babylon';
import type { Session, View } from '../../net';
import type { Palette } from '../palette';
import { TOUCH_LABELS } from '../play/actions';
import type { SettingsStore } from '../settings';
import { byId, onClick, showAll, textOf } from './dom';
import { iconOf, listKeys, listRebindableKeys } from './keys';
import { keepProgressIn, notify } from './notices';
import { fillResults } from './results';
import { GOALS } from './scoreboard';
import { bindForm } from './settings-forms';
import { copyLink, showLink } from './share';

/** What the menus can ask of the game. */
export interface Commands {
  play(): void;
  host(): void;
  quickMatch(): void;
  quickMatchTogether(): void;
  /** Drops the invitation to a room. */
  decline(): void;
  /** Gives up what the progress bar shows. */
  cancel(): void;
  leave(): void;
  rematch(): void;
  newMaze(): void;
  chooseLevel(): void;
  chooseReplay(): void;
  watchReplay(): void;
  saveReplay(): void;
  sharePicture(): void;
  /** Plays something at the volume that a slider has just set. */
  previewSound(isEffect: boolean): void;
}

/** What the title's big button leads to, where that is a room. */
export interface Invitation {
  room: string;
  party?: string;
  /** Whether the player has been in it. */
  isReturn: boolean;
  /** What went wrong last. */
  problem?: string;
}

export type Screen = 'title' | 'match' | 'replay';
type DialogName = 'menu' | 'results' | 'help' | 'settings' | 'level';
const dialog = (name: DialogName): HTMLDialogElement => byId(name);

/** The title screen and the dialogs. While one is up, the game gets no input. */
export class Menus {
  private readonly dialogs = (['level', 'settings', 'help', 'results', 'menu'] as const).map(dialog);
  private readonly touch: TouchControls;
  private screen: Screen = 'title';
  private readonly showNextMatch = textOf('next-match');
  private hasAskedForRematch = false;

  constructor(
    private readonly game: Game,
    private readonly settings: SettingsStore,
    commands: Commands,
  ) {
    const buttons = Object.entries(TOUCH_LABELS).map(([action, label]) => ({ action, label, icon: iconOf(action) }));
    this.touch = createTouchControls(game.input, { buttons, parent: byId('touch') });
    this.bindSettings();
    onClick('#play', commands.play);
    onClick('#rematch', () => {
      this.hasAskedForRematch = true;
      commands.rematch();
    });
    onClick('.host', commands.host);
    onClick('#quick-match', commands.quickMatch);
    onClick('#quick-together', commands.quickMatchTogether);
    onClick('#decline', commands.decline);
    onClick('#cancel', commands.cancel);
    onClick('.leave', commands.leave);
    onClick('#new-maze', commands.newMaze);
    onClick('.open-level', commands.chooseLevel);
    onClick('#open-replay', commands.chooseReplay);
    onClick('#watch-replay', commands.watchReplay);
    onClick('.save-replay', commands.saveReplay);
    onClick('#share-picture', commands.sharePicture);
    for (const slider of document.querySelectorAll<HTMLInputElement>('[name$=Volume]')) {
      slider.addEventListener('input', () => commands.previewSound(slider.name === 'effectsVolume'));
    }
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

    // The browser keeps Escape to itself while the pointer is locked, so the lock's end stands for that key.
    document.addEventListener('pointerlockchange', () => !game.input.locked && this.isPlaying && this.open('menu'));
  }

  /** True in a match with no dialog over it. */
  get isPlaying(): boolean {
    return this.screen === 'match' && !this.topDialog;
  }

  /** What a gamepad should move through now. */
  get front(): HTMLElement | null {
    return this.topDialog ?? (this.screen === 'match' ? null : byId(this.screen));
  }

  private get topDialog(): HTMLDialogElement | undefined {
    return this.dialogs.find((each) => each.open);
  }

  show(screen: Screen, session: Session): void {
    document.body.dataset.screen = this.screen = screen;
    for (const each of this.dialogs) each.close();
    if (screen === 'match') (document.activeElement as HTMLElement | null)?.blur();
    else if (!byId(screen).contains(document.activeElement)) byId(screen === 'title' ? 'play' : 'replay-play').focus();
    if (screen !== 'match') this.game.input.unlockPointer();
    this.game.input.pointerLock = screen === 'match';

    keepProgressIn(undefined);
    const isPublic = Boolean(session.online?.party);
    byId('menu-title').textContent = isPublic ? 'Quick match' : session.room ? 'Your room is open' : 'Paused';
    byId('quick-together').hidden = isPublic;
    byId('menu').classList.toggle('online', session.room !== null);
    // Watching would mean leaving the room.
    byId('watch-replay').hidden = session.room !== null;
    showLink(session);
  }

  /** Turns the title into an invitation to a room, or back. */
  setInvitation(invitation: Invitation | null, canHost: boolean): void {
    byId('play').textContent = !invitation ? 'Play' : invitation.isReturn ? 'Rejoin' : 'Join';
    byId('invitation').textContent =
      invitation?.problem ?? (invitation?.isReturn ? 'You were in a match.' : 'You have been invited to a match.');
    showAll('#invitation, #decline', invitation !== null);
    byId('setup').classList.toggle('invited', invitation !== null);
    showAll('.host, #online-row', canHost && !invitation);
  }

  open(name: DialogName): void {
    const { input } = this.game;
    if (name === 'help') listKeys(input);
    if (name === 'settings') this.listKeys();
    if (name === 'settings') byId('rebinding').hidden = input.device === 'touch';
    dialog(name).showModal();
    input.unlockPointer();
  }

  showResults(view: View, palette: Palette): void {
    fillResults(view, palette);
    this.hasAskedForRematch = false;
    this.open('results');
  }

  /** Says when the next round starts, given `rematchIn`. */
  countDown(seconds: number): void {
    const waiting = this.hasAskedForRematch ? 'Waiting for the others. ' : '';
    this.showNextMatch(seconds < 0 ? '' : `${waiting}The next match starts in ${Math.ceil(seconds)} s.`);
  }

  hideResults(): void {
    if (!dialog('results').open) return;
    dialog('results').close();
    if (this.isPlaying) this.takeMouse();
  }

  /** Call once a frame, after the input was polled. */
  update(): void {
    const { input } = this.game;
    if (input.pressed('menu') && this.screen === 'match') this.open('menu');
    if (input.pressed('help')) this.open('help');
    if (input.pressed('fullscreen')) void this.toggleFullscreen();
    keepProgressIn(this.topDialog);
    input.enabled = this.screen !== 'title' && !this.topDialog;
    if (this.touch.visible !== this.isPlaying) this.touch.visible = this.isPlaying;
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

  /** A browser allows this only just after a click. Otherwise the HUD asks for one. */
  takeMouse(): void {
    const { input } = this.game;
    if (input.device === 'keyboard' && !matchMedia('(pointer: coarse)').matches) void input.lockPointer();
  }

  private async toggleFullscreen(): Promise<void> {
    const was = Boolean(document.fullscreenElement);
    const is = await this.game.toggleFullscreen(document.documentElement);
    if (is === was) notify('The browser does not allow fullscreen here.', 'problem');
  }
}
