import { createKey } from '../net';

const STORAGE_NAME = 'paintball.room';

interface Memory {
  /** The secret by which rooms know this player. */
  key: string;
  /** The room that they are in, or were when the page went. */
  room: string | null;
}

/** What takes a reload back to its place. It is kept for this tab alone, so that two tabs are two players. */
export class RoomMemory implements Memory {
  readonly key: string;
  room: string | null;

  constructor() {
    const { key, room } = read();
    this.key = typeof key === 'string' && /^[\da-f]{32}$/.test(key) ? key : createKey();
    this.room = typeof room === 'string' ? room : null;
    this.remember(this.room);
  }

  remember(room: string | null): void {
    this.room = room;
    try {
      sessionStorage.setItem(STORAGE_NAME, JSON.stringify({ key: this.key, room } satisfies Memory));
    } catch {
      // Where the browser keeps nothing, a reload joins as somebody new.
    }
  }
}

function read(): Partial<Memory> {
  try {
    return { ...JSON.parse(sessionStorage.getItem(STORAGE_NAME) ?? '{}') };
  } catch {
    return {};
  }
}
