import type { EngineError } from '@engine/math';
import { navigateMenus, onFileDrop, type DroppedFile, type Game } from '@engine/render-babylon';
import { hostOnline, isServerUp, joinOnline, startOffline, type Session } from '../net';
import { createInput, createMaze, type Arena } from '../sim';
import { readAddress, SERVER, writeAddress } from './address';
import { assetUrl } from './assets';
import type { LevelRequest, OpenedLevel } from './levels/level-job';
import { fetchLevel, LEVEL_ENDINGS, MAX_LEVEL_BYTES, openLevel } from './levels/open-level';
import { MatchScreen } from './match-screen';
import type { Palette } from './palette';
import type { SettingsStore } from './settings';
import type { MatchView } from './match-view';
import { describeLevel, forgetLevel } from './ui/level-dialog';
import { Menus, type Screen } from './ui/menus';
import { hideProgress, notify, reportProblem, showProgress, showReconnecting } from './ui/notices';
import { bakeArena, FIRST_SEED, shippedPvs, type BakedArena } from './world/bake';

/** The player's level, with the address that it came from unless it was dropped. */
type Level = OpenedLevel & { address?: string };

/** A session that is ready to be shown, with the player's level if it is played in one. */
interface Launch {
  session: Session;
  level: Level | null;
}

const IDLE = createInput();

/** Decides what is played: the bots behind the title, a match alone or online, in a maze or in the player's level. */
export class App {
  readonly menus: Menus;
  readonly match: MatchScreen;
  session: Session | undefined;
  screen: Screen = 'title';
  /** Settles when the last thing asked for has started, or has been refused. */
  launched: Promise<void> = Promise.resolve();
  private launching: AbortController | undefined;
  private readonly address = readAddress();
  private seed = this.address.seed ?? FIRST_SEED;
  private level: Level | null = null;
  /** The last file that was read, kept in case its units were guessed wrongly. */
  private lastRead: { file: DroppedFile; address?: string } | undefined;
  private baked: BakedArena | undefined;
  private invitation = this.address.room;
  private canHost = false;

  constructor(
    readonly game: Game,
    readonly matchView: MatchView,
    readonly settings: SettingsStore,
    palette: Palette,
  ) {
    const drop = onFileDrop(document.body, {
      accept: LEVEL_ENDINGS,
      maxBytes: MAX_LEVEL_BYTES,
      label: 'Drop an .obj, .glb or .ase level',
      onFile: (file) => {
        if (this.session?.room) notify('A room keeps its level. Leave the room, and drop the file again.', 'problem');
        else this.playLevel(async () => ({ file, reading: {} }));
      },
      onError: reportProblem,
    });
    this.menus = new Menus(game, settings, {
      play: () => this.play(),
      host: () => this.host(),
      leave: () => this.showTitle(),
      rematch: () => this.session?.rematch(),
      chooseLevel: () => drop.choose(),
      rereadLevel: (reading) => {
        const { lastRead } = this;
        if (lastRead) this.playLevel(async () => ({ file: lastRead.file, reading }), lastRead.address);
      },
      newMaze: () => {
        this.seed = 1 + Math.floor(Math.random() * 99_999);
        this.lastRead = undefined;
        forgetLevel();
        this.showTitle(null);
      },
    });
    navigateMenus(() => this.menus.front);
    this.match = new MatchScreen(game, matchView, this.menus, palette);

    let last = settings.values;
    settings.follow((values) => {
      palette.use(values.palette);
      matchView.configure(values);
      this.match.figures.panel.hidden = !values.showFigures;
      if (values.palette !== last.palette || values.bindings !== last.bindings) this.match.refresh();
      if (values.time !== last.time) this.showTitle();
      last = values;
    });
  }

  /** Shows the title, and then the level that the address names. */
  async start(): Promise<void> {
    this.menus.setInvited(this.invitation !== null, false);
    this.showTitle();
    await this.launched;
    const { level: address, room } = this.address;
    // A room brings its own level.
    if (address && !room) {
      writeAddress({ level: address });
      this.playLevel(async (signal) => ({ file: await fetchLevel(address, signal), reading: {} }), address);
    }
    this.canHost = await isServerUp(SERVER);
    this.menus.setInvited(this.invitation !== null, this.canHost);
  }

  /** All that a frame does before it is rendered. */
  update(dt: number): void {
    const { session } = this;
    if (session && this.screen === 'title') this.runBehindTitle(dt, session);
    else if (session) this.match.update(dt, session);
    this.menus.update();
    showReconnecting(session?.status === 'reconnecting');
    if (session?.status !== 'closed' || this.launching) return;
    reportProblem(session.closeReason);
    this.showTitle();
  }

  private runBehindTitle(dt: number, session: Session): void {
    const { matchView } = this;
    if (session.view.phase === 'over') {
      session.rematch();
      matchView.reset();
    }
    session.update(dt, IDLE);
    matchView.react(session, false);
    matchView.update(dt, session, false);
  }

  private showTitle(level = this.level): void {
    this.launch('title', 'Growing the hedges…', async () => ({
      session: await startOffline({ arena: this.chooseArena(level), mode: 'turf', teamSize: 4 }),
      level,
    }));
  }

  private play(): void {
    const { invitation: room, level } = this;
    if (room === null) return this.launch('match', 'Filling the hoppers…', () => this.startAlone(level));
    this.launch('match', 'Joining…', async () => {
      try {
        return { session: await joinOnline({ server: SERVER, room, name: this.rules().name }), level: null };
      } finally {
        this.invitation = null;
        this.menus.setInvited(false, this.canHost);
      }
    });
  }

  private host(): void {
    const { level } = this;
    const { mode, ...rules } = this.rules();
    const options = { ...rules, server: SERVER, mode: mode === 'free' ? 'turf' : mode };
    this.launch(
      'match',
      'Opening a room…',
      async () => ({ session: await hostOnline({ ...options, arena: this.chooseArena(level) }), level }),
      () => this.menus.open('menu'),
    );
  }

  private playLevel(find: (signal: AbortSignal) => Promise<LevelRequest>, address?: string): void {
    const start = async (signal: AbortSignal): Promise<Launch> => {
      const request = await find(signal);
      const { file } = request;
      const offerChange = (summary: string, reading: LevelRequest['reading']): void => {
        this.lastRead = { file, address };
        describeLevel(`${file.name}: ${summary}`, reading);
      };
      try {
        const level = await openLevel(request, signal, (share) => showProgress(`Reading ${file.name}…`, share));
        offerChange(level.summary, level);
        return await this.startAlone({ ...level, address });
      } catch (error) {
        if ((error as EngineError).code === 'NO_PLACE_TO_STAND') offerChange('no floor was found.', request.reading);
        throw error;
      }
    };
    this.launch('match', 'Opening the level…', start, () => {
      const [first, ...others] = this.level?.warnings ?? [];
      if (first) notify(others.length > 0 ? `${first} (And ${others.length} more.)` : first, 'problem');
      notify(`${this.level?.summary} You can change that in the menu (Esc).`);
    });
  }

  private async startAlone(level: Level | null): Promise<Launch> {
    return { session: await startOffline({ ...this.rules(), arena: this.chooseArena(level) }), level };
  }

  private rules(): Pick<SettingsStore['values'], 'mode' | 'skill' | 'teamSize' | 'name'> & { seconds?: number } {
    const { mode, skill, teamSize, name } = this.settings.values;
    return { mode, skill, teamSize, name, seconds: this.address.seconds };
  }

  /** Gives the arena on show again where it is the one wanted, which spares a bake. */
  private chooseArena(level: Level | null): Arena {
    const night = this.settings.values.time === 'night';
    const shown = this.baked?.arena;
    const isWanted = level ? shown?.mesh === level.arena.mesh : shown?.seed === this.seed;
    if (shown?.night === night && isWanted) return shown;
    return level ? { ...level.arena, night } : createMaze({ seed: this.seed, night });
  }

  /** Prepares a session while the current one goes on. If that fails it says why, and nothing else changes. */
  private launch(
    screen: Screen,
    label: string,
    start: (signal: AbortSignal) => Promise<Launch>,
    then?: () => void,
  ): void {
    this.launching?.abort();
    const { signal } = (this.launching = new AbortController());
    const run = async (): Promise<void> => {
      let launch: Launch | undefined;
      try {
        showProgress(label);
        launch = await start(signal);
        const { arena } = launch.session;
        const onProgress = (share: number): void => showProgress('Working out what can be seen from where…', share);
        const shipped = shippedPvs(arena);
        const options = { url: shipped && assetUrl(shipped), signal, onProgress };
        const baked =
          this.baked?.arena === arena
            ? this.baked
            : { ...(await bakeArena(arena, options)), skins: launch.level?.skins };
        signal.throwIfAborted();
        await this.show(screen, launch, baked);
        then?.();
      } catch (error) {
        if (launch?.session !== this.session) launch?.session.leave();
        if (signal.aborted) return;
        if (!this.menus.isPlaying) this.game.input.unlockPointer();
        reportProblem(error);
      }
      if (signal.aborted) return;
      this.launching = undefined;
      hideProgress();
    };
    this.launched = run();
  }

  private async show(screen: Screen, { session, level }: Launch, baked: BakedArena): Promise<void> {
    this.session?.leave();
    Object.assign(this, { screen, session, level, baked });
    const shown = this.matchView.showArena(baked, session);
    this.menus.show(screen, session);
    if (screen === 'title') this.matchView.reset();
    else {
      this.match.begin(session, baked);
      this.matchView.sounds.start().catch(reportProblem);
    }
    writeAddress({
      room: session.room ?? this.invitation,
      seed: this.seed === FIRST_SEED ? null : this.seed,
      level: level?.address ?? null,
    });
    await shown;
  }
}
