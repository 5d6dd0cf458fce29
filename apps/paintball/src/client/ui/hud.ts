import type { Input } from '@engine/render-babylon';
import type { View } from '../../net';
import { SOAK_LIMIT, TICK_RATE, WEAPONS, type GameEvent, type Player } from '../../sim';
import type { Palette } from '../palette';
import type { Lesson } from '../play/lesson';
import { adviseOnZone } from '../play/zone';
import { byId, classOf, fillOf, inTeam, make, textOf, whenChanged } from './dom';
import { describeAction, describeBasics } from './keys';
import { formatScore, GOALS, tabulateScores } from './scoreboard';

const HINT_SECONDS = 20;
const FEED_LINES = 4;
const FEED_MS = 5000;
const SCOREBOARD_SECONDS = 0.25;

/** The scores, clock, gear, messages and hints round the edge of the screen. */
export class Hud {
  /** Set for a player who is new. */
  lesson: Lesson | undefined;
  private readonly set = {
    over: classOf('hud', 'over'),
    waiting: classOf('hud', 'waiting'),
    free: classOf('hud', 'free'),
    touch: classOf('hud', 'touch'),
    ending: classOf('clock', 'ending'),
    clock: textOf('clock'),
    goal: textOf('goal'),
    lead: fillOf('lead'),
    scores: [textOf('score-0'), textOf('score-1')],
    title: textOf('banner-title'),
    note: whenChanged((note: string) => this.showNote(note)),
    soak: fillOf('soak-meter'),
    soakLabel: textOf('soak-label'),
    flare: fillOf('flare-meter'),
    team: whenChanged(takeSides),
    hints: whenChanged((key: string) => byId('hints').replaceChildren(...(key ? describeBasics(this.input) : []))),
    scoreboard: whenChanged((shown: boolean) => (byId('scoreboard').hidden = !shown)),
  };
  private readonly weapons = WEAPONS.map((_, i) => ({
    held: classOf(`weapon-${i}`, 'held'),
    ammo: textOf(`ammo-${i}`),
    hopper: fillOf(`hopper-${i}`),
  }));
  private secondsPlayed = 0;
  private goSeconds = 0;
  private scoreboardAge = Infinity;
  private flareWait = 1;
  private soakedBy = '';

  constructor(
    private readonly input: Input,
    private readonly palette: Palette,
  ) {}

  notice({ type, player, other }: GameEvent, { players, me }: View): void {
    const name = (slot: number): HTMLElement => inTeam(players[slot].team, make('b', players[slot].name));
    if (type === 'start') this.goSeconds = 0.8;
    if (type === 'out') post(name(player), ' soaked ', name(other));
    if (type === 'out' && other === me) this.soakedBy = players[player].name;
    if (type === 'join' && player !== me) post(name(player), ' joined');
    if (type !== 'leave') return;
    const { team } = players[player];
    post('A player left the ', inTeam(team, make('b', this.palette.names[team])), ' team');
  }

  /** For a replay: the scores and the clock alone. */
  watch(view: View): void {
    this.set.over(false);
    this.set.free(false);
    this.showMatch(view, false);
  }

  update(dt: number, view: View): void {
    const { set, input } = this;
    const me = view.players[view.me];
    this.secondsPlayed += dt;
    this.goSeconds -= dt;
    set.team(me.team);
    set.over(view.phase === 'over');
    set.waiting(me.outTicks > 0 || view.phase === 'countdown');
    set.free(view.mode === 'free');
    set.touch(input.device === 'touch');
    const wantsHints = view.mode === 'free' || this.secondsPlayed < HINT_SECONDS;
    set.hints(wantsHints && !this.lesson && input.device !== 'touch' ? input.device : '');
    if (view.phase === 'playing' && me.outTicks === 0 && !this.needsClick) this.lesson?.update(dt, me);
    if (view.mode !== 'free') this.showMatch(view, true);
    this.showGear(me);
    this.showBanner(view, me);

    const wanted = input.down('scores') && view.mode !== 'free';
    set.scoreboard(wanted);
    this.scoreboardAge += dt;
    if (!wanted || this.scoreboardAge < SCOREBOARD_SECONDS) return;
    this.scoreboardAge = 0;
    byId('scoreboard').replaceChildren(...tabulateScores(view, this.palette));
  }

  /** Lists the hints again, as after a key was rebound. */
  refreshHints(): void {
    this.set.hints('');
    this.set.note('');
  }

  private get needsClick(): boolean {
    const { input } = this;
    return input.enabled && input.device === 'keyboard' && !input.locked;
  }

  /** The lesson's lines have `%` where a control goes. */
  private showNote(note: string): void {
    const step = this.lesson?.step;
    const [before, after] = note.split('%');
    const parts = step?.text === note ? [before, ...describeAction(this.input, step.action), after] : [note];
    byId('banner-note').replaceChildren(...(note ? parts : []));
  }

  private showMatch(view: View, isPlayer: boolean): void {
    const { set } = this;
    const { score, mode, phase } = view;
    const seconds = Math.ceil(view.timeLeft);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    set.clock(phase === 'countdown' ? 'Ready' : time);
    set.ending(phase === 'playing' && seconds <= 15);
    set.goal(mode === 'zone' && phase === 'playing' && isPlayer ? adviseOnZone(view) : GOALS[mode]);
    for (let team = 0; team < 2; team++) set.scores[team](formatScore(view, team));
    // The bar leans toward whoever is winning, and in Classic that is the lower score.
    set.lead((score[mode === 'classic' ? 1 : 0] + 1) / (score[0] + score[1] + 2));
  }

  private showGear(me: Player): void {
    this.set.soak(me.soak / SOAK_LIMIT);
    this.set.soakLabel(me.shieldTicks > 0 ? 'Shielded' : me.soak > 0 ? `${Math.min(100, me.soak)}% soaked` : 'Dry');
    this.flareWait = me.flareTicks === 0 ? 1 : Math.max(this.flareWait, me.flareTicks);
    this.set.flare(1 - me.flareTicks / this.flareWait);
    this.weapons.forEach(({ held, ammo, hopper }, i) => {
      const reloading = me.weapon === i && me.reloadTicks > 0;
      held(me.weapon === i);
      ammo(reloading ? '…' : me.ammo[i]);
      hopper(reloading ? 1 - me.reloadTicks / WEAPONS[i].reloadTicks : me.ammo[i] / WEAPONS[i].hopper);
    });
  }

  private showBanner(view: View, me: Player): void {
    const { set } = this;
    let title = '';
    let note = '';
    if (view.phase === 'countdown') {
      title = String(Math.ceil(view.timeLeft));
      note = `You are on the ${this.palette.names[me.team]} team.`;
      if (this.input.device !== 'touch') note += ` ${GOALS[view.mode]}.`;
    } else if (me.outTicks > 0) {
      title = 'Soaked!';
      note = `${this.soakedBy || 'Somebody'} got you. Back at base in ${Math.ceil(me.outTicks / TICK_RATE)}…`;
    } else if (this.goSeconds > 0) {
      title = 'Go!';
    } else if (this.needsClick) {
      note = 'Click to aim with the mouse';
    } else {
      note = this.lesson?.step?.text ?? '';
    }
    set.title(title);
    set.note(note);
  }
}

function takeSides(team: number): void {
  document.body.style.setProperty('--mine', `var(--team-${team})`);
  document.body.style.setProperty('--theirs', `var(--team-${1 - team})`);
}

function post(...parts: (Node | string)[]): void {
  const feed = byId('feed');
  const line = feed.appendChild(make('li', ...parts));
  if (feed.children.length > FEED_LINES) feed.firstElementChild?.remove();
  setTimeout(() => line.remove(), FEED_MS);
}
