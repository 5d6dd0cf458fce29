// What a room and its match say to each other. It is all plain data, since the match may run on another thread.
import type { RoomRequest, Welcome } from '../../net/wire/messages';
import type { Team } from '../../sim/match/rules';

/** What a match is to be. */
export interface MatchSettings extends RoomRequest {
  /** A public match is followed by another without anybody asking. */
  isPublic: boolean;
  resultSeconds: number;
}

/** From a room to its match. `id` names a person. */
export type Command =
  /** Their page has the arena on show. */
  | { type: 'ready'; id: number; name: string; team: Team }
  | { type: 'message'; id: number; bytes: Uint8Array }
  /** Their connection is gone, and their player stands where it is. */
  | { type: 'suspend'; id: number }
  /** A bot takes their place. */
  | { type: 'remove'; id: number }
  /** Where everybody plays from the next round on. */
  | { type: 'teams'; teams: [id: number, team: Team][] }
  /** The server is stopping, so no round follows this one. */
  | { type: 'finish' };

/** From a match to its room. */
export type Report =
  | ({ type: 'started' } & Pick<Welcome, 'seed' | 'bounds' | 'spawns'>)
  /** The bytes may be reused once the listener returns. */
  | { type: 'message'; id: number; bytes: Uint8Array }
  /** They sent what our page would not. */
  | { type: 'refused'; id: number; reason: string }
  | { type: 'phase'; isOver: boolean }
  | { type: 'ticks'; run: number; skipped: number }
  /** The match has ended for good. `cause` is for the log, where it was no fault of a player's. */
  | { type: 'failed'; reason: string; cause?: unknown };

/** A match that runs somewhere. */
export interface MatchRunner {
  command(command: Command): void;
  close(): void;
}
