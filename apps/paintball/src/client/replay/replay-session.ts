import { OfflineSession } from '../../net/offline';
import { createInput, type Arena } from '../../sim';
import { ReplayPlayer, type Replay } from '../../sim/replay';

/** A jump in time takes some frames, so that none of them is long. */
const SEEK_TICKS_A_FRAME = 300;

/** A recorded match, as a session that can be paused and sent to any time. */
export class ReplaySession extends OfflineSession {
  readonly player: ReplayPlayer;
  isPaused = false;
  /** The tick that it is on its way to. */
  goal: number | undefined;
  private readonly aim = createInput();

  /** Throws `FILE_STALE` where the replay was not played in this arena. */
  constructor(replay: Replay, arena: Arena) {
    const player = new ReplayPlayer(replay, arena);
    super(arena, player.match, () => player.step());
    this.player = player;
  }

  override update(dt: number): void {
    const { player, aim, goal } = this;
    if (goal !== undefined && player.seek(goal, SEEK_TICKS_A_FRAME)) this.goal = undefined;
    // An offline session shows its first player's aim as it is given.
    ({ yaw: aim.yaw, pitch: aim.pitch } = player.match.state.players[0]);
    super.update(this.isPaused || goal !== undefined ? 0 : dt, aim);
  }
}
