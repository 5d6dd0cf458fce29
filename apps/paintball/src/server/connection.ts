import { ClientState, Protocol, type Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { Writer } from '../net/wire/bytes';
import { CHANNEL, DOWN } from '../net/wire/messages';
import type { Limits } from './limits';
import { RateLimit } from './rate-limit';

/** How long a dismissed client has to close its end. */
const CLOSING_MILLISECONDS = 2000;

/** One connection of one client. It screens each frame before Colyseus parses it, and bounds what waits to be sent. */
export class Connection {
  /** A dismissed client may not reconnect. */
  dismissed = false;
  readonly openedAt = performance.now();
  private readonly socket: WebSocket;
  private largestSent = 0;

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

  send(message: Uint8Array): void {
    this.largestSent = Math.max(this.largestSent, message.length);
    if (this.socket.bufferedAmount > this.limits.backlogBytes + this.largestSent) this.drop();
    else this.client.sendBytes(CHANNEL, message);
  }

  /** Says why, and closes for good. */
  dismiss(reason: string): void {
    if (this.dismissed) return;
    this.dismissed = true;
    // Colyseus holds back what is sent to a client that is still joining, and ignores one that is leaving.
    this.client.state = ClientState.LEAVING;
    this.send(new Writer().int(DOWN.farewell).text(reason).finish());
    this.client.leave(Protocol.WS_CLOSE_NORMAL);
    setTimeout(() => this.drop(), CLOSING_MILLISECONDS).unref();
  }

  /** Cuts the connection, as a fault of the network would. */
  drop(): void {
    this.socket.terminate();
  }
}

function isOurs(frame: Buffer, state: ClientState): boolean {
  if (frame.length === 1) return frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM;
  return state !== ClientState.JOINING && frame[0] === Protocol.ROOM_DATA_BYTES && frame[1] === CHANNEL;
}
