import type { Bsp } from '@engine/bsp';
import type { Vec3Like } from '@engine/math';
import type { Arena } from '../sim/arena/arena';
import type { GameEvent } from '../sim/match/events';
import type { Input } from '../sim/match/input';
import type { Mode, Skill } from '../sim/match/rules';
import type { MatchState } from '../sim/match/state';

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
  readonly status: SessionStatus;
  /** Why the status is `closed`, in words for the player. */
  readonly closeReason: string;
  /** The round trip to the server, in seconds. */
  readonly ping: number;
  /** Advances by a frame of `dt` seconds. */
  update(dt: number, input: Input): void;
  /** Starts another round. Online, that waits for the end of this one. */
  rematch(): void;
  leave(): void;
  /** Puts the player somewhere else. Only an offline session can. */
  place?(position: Vec3Like, yaw?: number): void;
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

/** What a new room is to be. A dropped level is uploaded to it. */
export interface HostOptions extends SessionOptions {
  /** Such as `location.origin`. */
  server: string;
}

/** Which room to join, and as whom. */
export interface JoinOptions {
  /** Such as `location.origin`. */
  server: string;
  /** The `room` of the host's session. */
  room: string;
  name?: string;
}
