import { EngineError } from '@engine/math';
import { PROTOCOL, type RoomRequest } from '../net/wire/messages';
import { SKILLS } from '../sim/match/rules';

const isWhole = (value: unknown, least: number, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

const CHECKS: Record<keyof RoomRequest, [isValid: (value: unknown) => boolean, wanted: string]> = {
  mode: [(value) => value === 'classic' || value === 'turf' || value === 'zone', 'classic, turf or zone'],
  skill: [(value) => SKILLS.some((skill) => skill === value), SKILLS.join(', ')],
  teamSize: [(value) => isWhole(value, 1, 4), 'a whole number from 1 to 4'],
  seconds: [(value) => isWhole(value, 1, 600), 'a whole number from 1 to 600'],
  night: [(value) => typeof value === 'boolean', 'true or false'],
  mazeSeed: [(value) => value === null || Number.isSafeInteger(value), 'a whole number'],
};

/** Throws unless a client's options name the protocol that this server speaks. */
export function checkProtocol(options: unknown): void {
  if ((options as { protocol?: unknown } | null)?.protocol === PROTOCOL) return;
  throw new EngineError(
    'WRONG_VERSION',
    'The page and the server are different versions of the game. Reload the page.',
  );
}

/** Takes what a room needs from a client's options, or throws. */
export function readRoomRequest(options: Record<string, unknown>): RoomRequest {
  const entries = Object.entries(CHECKS).map(([key, [isValid, wanted]]) => {
    if (!isValid(options[key]))
      throw new EngineError('BAD_OPTION', `The room's ${key} cannot be used. Give ${wanted}.`);
    return [key, options[key]];
  });
  return Object.fromEntries(entries) as RoomRequest;
}
