import { MatchMakeError, type Client, type Room } from 'colyseus.js';
import type { SessionStatus } from '../session';
import { Reader } from '../wire/bytes';
import { CHANNEL, DOWN, RECONNECT_SECONDS } from '../wire/messages';
import type { Link } from './link';

/** Snapshots come thirty times a second, so this many silent seconds mean a line that has died without closing. */
const SILENT_SECONDS = 5;
/** Until the first snapshot, a level may be on its way or baking. */
const LOADING_SECONDS = 180;
const RETRY_MILLISECONDS = 500;
/** A request may be sent down an idle connection that died with the line. Only giving it up lets the next use another. */
const REQUEST_MILLISECONDS = 2000;
/** Colyseus's code for a room that does not exist. */
export const NO_SUCH_ROOM = 4212;

/** A link over a Colyseus room. */
export class ColyseusLink implements Link {
  readonly room: string;
  status: SessionStatus = 'connected';
  closeReason = '';
  onMessage: Link['onMessage'] = () => {};
  onClose: Link['onClose'] = () => {};
  /** Counted in timer calls, not read from a clock, so that a busy page does not take its own stall for silence. */
  private silence = -LOADING_SECONDS;
  /** Between a reconnection and its welcome, the session still sends as if on the old line. */
  private muted = false;
  private readonly watchdog = setInterval(() => ++this.silence >= SILENT_SECONDS && void this.reconnect(), 1000);

  constructor(
    private readonly client: Client,
    private connection: Room,
  ) {
    this.room = connection.roomId;
    this.attach(connection);
  }

  send(message: Uint8Array): void {
    if (this.status === 'connected' && !this.muted && this.connection.connection.isOpen)
      this.connection.sendBytes(CHANNEL, message);
  }

  close(): void {
    this.end('You left the room.');
  }

  private attach(connection: Room): void {
    this.connection = connection;
    connection.onLeave(() => connection === this.connection && void this.reconnect());
    connection.onMessage(CHANNEL, (message: Uint8Array) => {
      if (connection !== this.connection || this.status !== 'connected') return;
      const reader = new Reader(message);
      const kind = reader.int();
      this.muted = false;
      if (kind === DOWN.snapshot) this.silence = 0;
      if (kind === DOWN.farewell) this.end(reader.text());
      else this.onMessage(message);
    });
  }

  private async reconnect(): Promise<void> {
    if (this.status !== 'connected') return;
    this.status = 'reconnecting';
    const [, token] = this.connection.reconnectionToken.split(':');
    this.connection.connection.close();
    const limit = setTimeout(
      () => this.end('The connection was lost. Open the link again to rejoin.'),
      RECONNECT_SECONDS * 1000,
    );
    while (this.status === 'reconnecting') {
      try {
        this.resume(await this.reclaimSeat(token));
      } catch (error) {
        if ((error as { code?: number }).code === NO_SUCH_ROOM) this.end('The room has closed.');
        else await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
    clearTimeout(limit);
  }

  /** As `client.reconnect`, which has no time limit. */
  private async reclaimSeat(reconnectionToken: string): Promise<Room> {
    const { data } = await this.client.http.post(`matchmake/reconnect/${this.room}`, {
      body: { reconnectionToken },
      signal: AbortSignal.timeout(REQUEST_MILLISECONDS),
    });
    if (data.error) throw new MatchMakeError(data.error, data.code);
    return this.client.consumeSeatReservation({ ...data, reconnectionToken });
  }

  private resume(connection: Room): void {
    this.attach(connection);
    this.silence = 0;
    this.muted = true;
    if (this.status === 'closed') void connection.leave();
    else this.status = 'connected';
  }

  private end(reason: string): void {
    if (this.status === 'closed') return;
    this.status = 'closed';
    this.closeReason = reason;
    clearInterval(this.watchdog);
    if (this.connection.connection.isOpen) void this.connection.leave();
    this.onClose();
  }
}
