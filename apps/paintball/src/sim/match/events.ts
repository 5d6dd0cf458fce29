import type { Vec3Like } from '@engine/math';
import { vector } from './state';

/** What `controlPlayer` makes, and a client therefore predicts. */
const OWN_TYPES = ['shot', 'empty', 'reload', 'switch', 'jump', 'land', 'throw', 'roll'] as const;
const MATCH_TYPES = [
  'stick',
  'respawn',
  'impact',
  'burst',
  'hit',
  'out',
  'count',
  'start',
  'end',
  'join',
  'leave',
] as const;
/** What the server tells of an opponent who is out of sight: a footstep, a print in sand, or a ball that flies into view. */
const TRACE_TYPES = ['step', 'print', 'ball'] as const;

/** A type crosses the wire as its index here. */
export const EVENT_TYPES = [...OWN_TYPES, ...MATCH_TYPES, ...TRACE_TYPES];
export type EventType = (typeof EVENT_TYPES)[number];
export const PREDICTED_EVENTS: ReadonlySet<EventType> = new Set(OWN_TYPES);

/** Something to be heard or shown once. */
export interface GameEvent {
  type: EventType;
  /** Who did it, or -1. */
  player: number;
  /** The victim of a `hit` or an `out`, the carrier of a flare at a `stick`, or -1. */
  other: number;
  weapon: number;
  position: Vec3Like;
  /** The way a ball or flare travels; for `impact`, `burst` and `stick`, the surface's normal. */
  direction: Vec3Like;
  /** Online, it happened out of sight. It may be heard, from about `position`, and is not drawn. */
  unseen: boolean;
}

/** An event that owns copies of its vectors. */
export function createEvent(
  type: EventType,
  player = -1,
  position?: Vec3Like,
  direction?: Vec3Like,
  weapon = 0,
  other = -1,
): GameEvent {
  return { type, player, other, weapon, position: vector(position), direction: vector(direction), unseen: false };
}
