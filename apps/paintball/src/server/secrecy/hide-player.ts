import { FIELD_COUNT, packFields } from '../../net/wire/fields';
import { SLOTS } from '../../sim/match/rules';
import { TALLY_COUNTERS, createMatchState, type Player } from '../../sim/match/state';

/** What the scoreboard and the feed show of everybody. All else is secret, including a field that is added later. */
const PUBLIC: ReadonlySet<string> = new Set<keyof Player>(['active', 'bot', ...TALLY_COUNTERS]);

const PLACES = Array.from({ length: SLOTS }, (_, slot) => ({
  secrets: locate(slot, (key) => !PUBLIC.has(key)),
  flag: locate(slot, (key) => key === 'hidden')[0],
}));

/** In a row of fields, wipes all that tells where a player is and what they are doing, and marks them as hidden. */
export function hidePlayer(fields: Int32Array, slot: number): void {
  const { secrets, flag } = PLACES[slot];
  for (const at of secrets) fields[at] = 0;
  fields[flag] = 1;
}

/** Finds some of a player's places in the row by changing them and packing again, so that its layout is written only once. */
function locate(slot: number, isWanted: (key: string) => boolean): number[] {
  const state = createMatchState('turf');
  const [before, after] = [new Int32Array(FIELD_COUNT), new Int32Array(FIELD_COUNT)];
  packFields(state, before);
  const change = (holder: Record<string, unknown>, key: string): void => {
    const value = holder[key];
    if (typeof value === 'boolean') holder[key] = !value;
    else if (typeof value === 'number') holder[key] = value + 1;
    else if (typeof value === 'object') for (const inner in value) change(value as Record<string, unknown>, inner);
  };
  const player = state.players[slot] as unknown as Record<string, unknown>;
  for (const key of Object.keys(player).filter(isWanted)) change(player, key);
  packFields(state, after);
  return [...before.keys()].filter((at) => before[at] !== after[at]);
}
