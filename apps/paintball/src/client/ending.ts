import type { Game } from '@engine/render-babylon';
import type { Session } from '../net';
import type { MatchView } from './match-view';
import type { Palette } from './palette';
import { byId, textOf, whenChanged } from './ui/dom';
import { nameFile, shareFile } from './ui/files';
import { composePicture } from './ui/results';
import { formatTotal, rankTeam } from './ui/scoreboard';

/** Seconds after the whistle at which the camera is at the top, the totals stand, and the results are shown. */
const [RISEN, COUNTED, RESULTS] = [2.5, 3, 4];

/** What follows the whistle: the camera rises while the totals count up, and then it finds the best of the winners. */
export class Ending {
  private seconds = 0;
  private isPosing = false;
  private readonly totals = [textOf('total-0'), textOf('total-1')];
  private readonly showTotals = whenChanged((shown: boolean) => (byId('count-up').hidden = !shown));

  constructor(
    private readonly game: Game,
    private readonly matchView: MatchView,
    private readonly palette: Palette,
  ) {}

  /** Whether the time for the results has come. */
  get isDone(): boolean {
    return this.seconds >= RESULTS;
  }

  reset(): void {
    this.seconds = 0;
    this.showTotals(false);
  }

  update(dt: number, session: Session): void {
    const { cameraRig, sounds } = this.matchView;
    const { view } = session;
    const wasDone = this.isDone;
    this.seconds += dt;
    this.showTotals(!this.isDone);
    if (this.isDone && !wasDone) sounds.announceResult(view);
    if (this.isDone && !this.isPosing) {
      return cameraRig.admire(session, rankTeam(view, view.winner).find(({ hidden }) => !hidden)?.slot ?? view.me);
    }
    cameraRig.overlook(this.seconds / RISEN, session);
    // Both count at one pace, so the higher is not known until the lower has stopped.
    const count = Math.max(...view.score) * (this.seconds / COUNTED);
    this.totals.forEach((write, team) => write(formatTotal(view, team, Math.min(1, count / (view.score[team] || 1)))));
  }

  /** Draws one frame from over the arena, and offers it with the result written under it. */
  async sharePicture({ view }: Session): Promise<void> {
    this.isPosing = true;
    this.game.draw(0);
    this.isPosing = false;
    const picture = await composePicture(this.game.canvas, view, this.palette);
    if (!picture) throw new Error('The browser could not make the picture.');
    await shareFile(new File([picture], nameFile('jpg'), { type: picture.type }));
  }
}
