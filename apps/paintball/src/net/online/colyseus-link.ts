import type { EngineError } from '@engine/math';
import type { Client, Room } from 'colyseus.js';
import type { SessionStatus } from '../session';
import { Reader, Writer } from '../wire/bytes';
import { LevelPieces } from '../wire/level-pieces';
import { CHANNEL, DOWN, RECONNECT_SECONDS, UP, type Dismissal, type Hello } from '../wire/messages';
import type { Link } from './link';
import { openRoom } from './matchmaking';
import { withTimeLimit } from './time-limit';

/** A room says something every second at least, so this many silent seconds mean a line that has died without closing. */
const SILENT_SECONDS = 5;
/** Before the first word, the line may be full of a level on its way up. */
const FIRST_WORD_SECONDS = 15;
const RETRY_MILLISECONDS = 500;
/**
 * A request may be sent down an idle connection that died with the line, and only giving it up lets the next use
 * another. Each try gets a second longer, so that a slow line gets through too.
 */
const FIRST_TRY_SECONDS = 2;

/** A link over a Colyseus room. It mends itself by joining again with the same key. */
export class ColyseusLink implements Link {
  readonly room: string;
  status: SessionStatus = 'connected';
  closeReason = '';
  fate: Link['fate'] = 'open';
  /** The room's dropped level, once it has come. */
  level: Uint8Array | undefined;
  onMessage: Link['onMessage'] = () => {};
  onClose: Link['onClose'] = () => {};
  onLevelProgress: (share: number) => void = () => {};
  /** Counted in timer calls, not read from a clock, so that a busy page does not take its own stall for silence. */
  private silence = SILENT_SECONDS - FIRST_WORD_SECONDS;
  /** Between a reconnection and its welcome, the session still sends as if on the old line. */
  private muted = false;
  private readonly watchdog = setInterval(() => ++this.silence >= SILENT_SECONDS && void this.reconnect(), 1000);

  constructor(
    private readonly client: Client,
    private connection: Room,
    private readonly hello: Hello,
  ) {
    this.room = connection.roomId;
    this.attach(connection);
  }

  send(message: Uint8Array): void {
    if (this.status === 'connected' && !this.muted && this.connection.connection.isOpen)
      this.connection.sendBytes(CHANNEL, message);
  }

  close(): void {
    this.end('You left the room.', 'open');
  }

  private attach(connection: Room): void {
    const pieces = new LevelPieces();
    this.connection = connection;
    connection.onLeave(() => connection === this.connection && void this.reconnect());
    connection.onMessage(CHANNEL, (message: Uint8Array) => {
      if (connection !== this.connection || this.status !== 'connected') return;
      const reader = new Reader(message);
      const kind = reader.int();
      this.silence = 0;
      if (kind === DOWN.welcome) this.muted = false;
      if (kind === DOWN.dismissal) {
        const { reason, room } = JSON.parse(reader.text()) as Dismissal;
        this.end(reason, room);
      } else if (kind === DOWN.level) {
        this.level = pieces.add(reader);
        this.onLevelProgress(pieces.share);
      } else this.onMessage(message);
    });
    const hello: Hello = { ...this.hello, hasLevel: this.hello.hasLevel || this.level !== undefined };
    connection.sendBytes(CHANNEL, new Writer().int(UP.hello).text(JSON.stringify(hello)).finish());
  }

  private async reconnect(): Promise<void> {
    if (this.status !== 'connected') return;
    this.status = 'reconnecting';
    this.connection.connection.close();
    const limit = setTimeout(
      () => this.end('The connection to the game server was lost.', 'open'),
      RECONNECT_SECONDS * 1000,
    );
    for (let seconds = FIRST_TRY_SECONDS; this.status === 'reconnecting'; seconds = Math.min(seconds + 1, 6)) {
      try {
        const route = `joinById/${this.room}`;
        this.resume(await withTimeLimit(seconds, undefined, (signal) => openRoom(this.client, route, {}, signal)));
      } catch (error) {
        if ((error as EngineError).code === 'NO_SUCH_ROOM') this.end('The room has closed.', 'closed');
        else await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
    clearTimeout(limit);
  }

  private resume(connection: Room): void {
    // With no greeting, this leaves the place to whatever has taken over from this link.
    if (this.status === 'closed') return void connection.leave(false);
    this.attach(connection);
    this.silence = 0;
    this.muted = true;
    this.status = 'connected';
  }

  private end(reason: string, fate: Link['fate']): void {
    if (this.status === 'closed') return;
    this.status = 'closed';
    this.closeReason = reason;
    this.fate = fate;
    clearInterval(this.watchdog);
    if (this.connection.connection.isOpen) void this.connection.leave();
    this.onClose();
  }
}
