import { EngineError } from '@engine/math';
import { assemble, type Arena } from '../../sim/arena/arena';
import { createMaze } from '../../sim/arena/maze';
import type { Session } from '../session';
import { Reader, Writer } from '../wire/bytes';
import { decodeLevel } from '../wire/level';
import { DOWN, LEVEL_CHUNK_BYTES, UP, type Welcome } from '../wire/messages';
import type { Link } from './link';
import { OnlineSession } from './online-session';

/** Sends the level that a new room is waiting for. */
export function uploadLevel(link: Link, level: Uint8Array): void {
  for (let at = 0; at < level.length; at += LEVEL_CHUNK_BYTES) {
    link.send(
      new Writer()
        .int(UP.level)
        .int(level.length)
        .raw(level.subarray(at, at + LEVEL_CHUNK_BYTES))
        .finish(),
    );
  }
}

/** Waits for the room's welcome, builds its arena unless it is given, and takes a place. */
export function enterRoom(link: Link, arena?: Arena): Promise<Session> {
  return new Promise((resolve, reject) => {
    link.onClose = () => reject(new EngineError('ROOM_CLOSED', link.closeReason));
    link.onMessage = (message) => {
      try {
        const reader = new Reader(message);
        if (reader.int() !== DOWN.welcome) return;
        const welcome = JSON.parse(reader.text()) as Welcome;
        const built = arena ?? buildArena(welcome, reader.rest());
        const session: Session = new OnlineSession(link, built, welcome, () => resolve(session));
      } catch (error) {
        reject(error);
        link.close();
      }
    };
  });
}

function buildArena({ mazeSeed, night, bounds, spawns }: Welcome, level: Uint8Array): Arena {
  if (mazeSeed !== null) return createMaze({ seed: mazeSeed, night });
  const { name, parts } = decodeLevel(level);
  return { name, night, seed: null, ...assemble(parts), bounds, spawns, sandPit: null, lamps: [] };
}
