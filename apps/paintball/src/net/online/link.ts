import type { SessionStatus } from '../session';
import type { Dismissal } from '../wire/messages';

/** An ordered, reliable line to a room, which mends itself after a drop. */
export interface Link {
  readonly room: string;
  readonly status: SessionStatus;
  readonly closeReason: string;
  /** Once it has closed, what is known of the room. */
  readonly fate: Dismissal['room'];
  /** The bytes may be reused once it returns. While the line is down they are dropped. */
  send(message: Uint8Array): void;
  close(): void;
  /** Gets each message. A mended line starts again with a welcome. */
  onMessage: (message: Uint8Array) => void;
  /** Called once, when the line has closed for good. */
  onClose: () => void;
}
