import { clamp } from '@engine/math';
import type { Input } from '@engine/render-babylon';
import type { MatchView } from '../match-view';
import type { Palette } from '../palette';
import { byId, onClick, textOf } from '../ui/dom';
import type { Hud } from '../ui/hud';
import { notify } from '../ui/notices';
import type { ReplaySession } from './replay-session';

const WHOLE_ARENA = -1;

/** Shows a replay from wherever the viewer likes, with a bar to pause it and to move through it. */
export class ReplayScreen {
  private readonly slider = byId<HTMLInputElement>('replay-time');
  private readonly subject = byId<HTMLSelectElement>('replay-subject');
  private readonly setButton = textOf('replay-play');
  private session: ReplaySession | undefined;
  private round = NaN;
  private zoom = 1;
  private hasWarned = false;

  constructor(
    private readonly input: Input,
    private readonly matchView: MatchView,
    private readonly hud: Hud,
    private readonly palette: Palette,
  ) {
    onClick('#replay-play', () => {
      const { session } = this;
      if (session?.player.isOver) Object.assign(session, { goal: 0, isPaused: false });
      else if (session) session.isPaused = !session.isPaused;
    });
    this.slider.addEventListener('input', () => this.session && (this.session.goal = this.slider.valueAsNumber));
    this.subject.addEventListener('input', () => this.changeSubject());
    // The game's input, which turns the camera here, would take Tab for the scoreboard.
    byId('replay').addEventListener('keydown', (event) => event.key === 'Tab' && event.stopPropagation());
  }

  begin(session: ReplaySession): void {
    const { ticks, changes } = session.player.replay;
    const names = new Map(
      changes.flatMap((change) => (change.kind === 'join' ? [[change.slot, change.name] as const] : [])),
    );
    const options = [...names].map(
      ([slot, name]) => new Option(`${name} (${this.palette.names[slot & 1]})`, `${slot}`),
    );
    this.subject.replaceChildren(new Option('Whole arena', `${WHOLE_ARENA}`), ...options);
    this.slider.max = String(ticks);
    Object.assign(this, { session, round: NaN, hasWarned: false });
    this.matchView.cameraRig.cut(session);
    this.matchView.cameraRig.overlook(1, session);
    this.changeSubject();
  }

  update(dt: number, session: ReplaySession): void {
    const { matchView, input } = this;
    const { view, player } = session;
    const slot = Number(this.subject.value);
    view.me = Math.max(0, slot);
    session.update(dt);
    if (view.round !== this.round) matchView.reset();
    this.round = view.round;
    this.zoom = clamp((this.zoom * 1.15 ** input.wheel) / input.pinch, 0.3, slot === WHOLE_ARENA ? 1.5 : 5);
    matchView.cameraRig.watch(session, slot, this.zoom);
    matchView.react(session, true);
    matchView.update(session.isPaused ? 0 : dt, session, true, session.isPaused || player.isOver);

    this.hud.watch(view);
    this.slider.valueAsNumber = session.goal ?? player.tick;
    this.setButton(player.isOver ? 'Again' : session.isPaused ? 'Play' : 'Pause');
    if (!player.isOver || player.endedAsRecorded || this.hasWarned) return;
    this.hasWarned = true;
    notify('This replay did not end as its match did. It may come from another version of the game.', 'problem');
  }

  private changeSubject(): void {
    this.zoom = 1;
    this.matchView.cameraRig.view.pitch = Number(this.subject.value) === WHOLE_ARENA ? -1 : -0.65;
  }
}
