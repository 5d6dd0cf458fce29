import { ClientState, Protocol, type Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { Writer } from '../net/wire/bytes';
import { cutLevel } from '../net/wire/level-pieces';
import { CHANNEL, DOWN, type Dismissal } from '../net/wire/messages';
import type { Limits } from './limits';
import { RateLimit } from './rate-limit';

/** How long a dismissed client has to close its end. */
const CLOSING_MILLISECONDS = 2000;

/** One connection of one client. It screens each frame before Colyseus parses it, and bounds what waits to be sent. */
export class Connection {
  /** A dismissed client loses its place. */
  dismissed = false;
  readonly openedAt = performance.now();
  private readonly socket: WebSocket;

  constructor(
    private readonly client: Client,
    private readonly limits: Limits,
  ) {
    const rate = new RateLimit(limits.messagesPerSecond, limits.messageBurst);
    this.socket = client.ref as WebSocket;
    this.socket.prependListener('message', (frame: Buffer) => {
      if (!rate.allows()) this.dismiss('The page sent messages too quickly. Reload it.');
      else if (!isOurs(frame, client.state))
        this.dismiss('The page sent a message that is not part of the game. Reload it.');
    });
    // The socket closes itself on an error, such as a frame over the size limit.
    this.socket.on('error', () => (this.dismissed = true));
  }

  /** The bytes may be reused once it returns. */
  send(message: Uint8Array, onSent?: () => void): void {
    const { socket } = this;
    // Cut as a fault of the network would, so that the client may come back.
    if (socket.bufferedAmount > this.limits.backlogBytes) socket.terminate();
    if (socket.readyState !== socket.OPEN) return;
    const frame = Buffer.allocUnsafe(2 + message.length);
    frame[0] = Protocol.ROOM_DATA_BYTES;
    frame[1] = CHANNEL;
    frame.set(message, 2);
    socket.send(frame, onSent);
  }

  sendText(kind: number, text: string): void {
    this.send(new Writer().int(kind).text(text).finish());
  }

  /** Sends a level a piece at a time, as fast as the client takes it, so that other rooms run in between. */
  sendLevel(level: Uint8Array, onSent: () => void): void {
    const pieces = cutLevel(DOWN.level, level);
    const sendNext = (): void => {
      const { done, value } = pieces.next();
      if (done) onSent();
      else this.send(value, () => void setImmediate(sendNext));
    };
    sendNext();
  }

  /** Says why, and closes for good. */
  dismiss(reason: string, room: Dismissal['room'] = 'open'): void {
    if (this.dismissed) return;
    this.dismissed = true;
    // Colyseus ignores what comes from a client that is leaving.
    this.client.state = ClientState.LEAVING;
    this.sendText(DOWN.dismissal, JSON.stringify({ reason, room } satisfies Dismissal));
    this.client.leave(Protocol.WS_CLOSE_NORMAL);
    setTimeout(() => this.socket.terminate(), CLOSING_MILLISECONDS).unref();
  }
}

function isOurs(frame: Buffer, state: ClientState): boolean {
  if (frame.length === 1) return frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM;
  return state !== ClientState.JOINING && frame[0] === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNEL;
}
