import { hashData } from '@engine/math/file';
import type { MatchState } from './state';

/** A fingerprint of everything in a match, down to the last bit of each number. */
export function hashMatch(state: MatchState): string {
  return hashData(state);
}
