import type { Bsp } from '@engine/bsp';
import type { Vec3Like } from '@engine/math';
import type { Arena } from '../sim/arena/arena';
import type { GameEvent } from '../sim/match/events';
import type { Input } from '../sim/match/input';
import type { Mode, Skill } from '../sim/match/rules';
import type { MatchState } from '../sim/match/state';
import type { Replay } from '../sim/replay/recording';

/** The match as it should be drawn in this frame. */
export interface View extends MatchState {
  /** The slot of the person at this screen. */
  me: number;
}

export type SessionStatus = 'offline' | 'connected' | 'reconnecting' | 'closed';

/** One person's place in a match, whether it runs here or on a server. */
export interface Session {
  readonly arena: Arena;
  readonly bsp: Bsp;
  /** `update` changes it in place. */
  readonly view: View;
  /** What happened during the last `update`. */
  readonly events: readonly GameEvent[];
  /** The id that others join by, or null offline. */
  readonly room: string | null;
  /** What only a place in a room has. */
  readonly online: OnlineFeatures | null;
  readonly status: SessionStatus;
  /** Why the status is `closed`, in words for the player. */
  readonly closeReason: string;
  /** The round trip to the server, in seconds. */
  readonly ping: number;
  /** The round so far. Only an offline session has it; online, see `fetchReplay`. */
  readonly recording?: Replay | null;
  /** Advances by a frame of `dt` seconds. */
  update(dt: number, input: Input): void;
  /** Starts another round. Online, it asks for one once this one is over. */
  rematch(): void;
  leave(): void;
  /** Puts the player somewhere else. Only an offline session can. */
  place?(position: Vec3Like, yaw?: number): void;
}

/** The part of a session that needs a server. */
export interface OnlineFeatures {
  /** In a public room, what a link must carry to bring a friend to this player's team. Null in a room for friends. */
  readonly party: string | null;
  /** Once the session has closed, whether the room may still be there. */
  readonly canRejoin: boolean;
  /** Seconds until the next round, or -1 where none is due. */
  readonly rematchIn: number;
  /** Asks to take everybody in a room for friends to a public one, on one team. */
  quickMatchTogether(): void;
  /** The round that has just ended, for `loadReplay`. It is given once, and never before the whistle: otherwise null. */
  fetchReplay(): Promise<Uint8Array | null>;
  /** Gets the public room that keeps a place for this player's key, once anybody has asked for that. */
  onMove: (room: string) => void;
  /** Gets words for the player. */
  onNotice: (text: string) => void;
}

/** What a new match is to be. */
export interface SessionOptions {
  arena: Arena;
  mode: Mode;
  /** Of the bots. @defaultValue 'normal' */
  skill?: Skill;
  /** From 1 to 4. @defaultValue 4 */
  teamSize?: number;
  /** The player's. */
  name?: string;
  /** @defaultValue 180 */
  seconds?: number;
}

/** How to enter a room, and as whom. */
export interface EntryOptions {
  /** Such as `location.origin`. */
  server: string;
  name?: string;
  /** The secret by which a room knows this player again, from `createKey`. @defaultValue a new one */
  key?: string;
  /** Gets the arena ready to be shown. The player takes a place only once it has settled. */
  prepare?: (arena: Arena, images: Uint8Array[]) => Promise<unknown>;
  /** Told what is being waited for, in words for the player, and the share that is done where that is known. */
  onProgress?: (label: string, share?: number) => void;
  /** Gives up, and leaves the room. It has no effect once the player has a place. */
  signal?: AbortSignal;
  /** How long the server has to answer. @defaultValue 15 */
  answerSeconds?: number;
}

/** What a new room is to be. A dropped level is uploaded to it. */
export interface HostOptions extends SessionOptions, EntryOptions {
  /** The encoded images that a dropped level's parts wear. */
  images?: Uint8Array[];
}

/** Which room to join. */
export interface JoinOptions extends EntryOptions {
  /** The `room` of the host's session. */
  room: string;
  /** The `party` of a friend's session. */
  party?: string;
}
