import { EngineError } from '@engine/math';
import type { Client, Room } from 'colyseus.js';
import { PROTOCOL } from '../wire/messages';
import { serverUnreachable } from './time-limit';

/** Colyseus's code for a room that does not exist. */
const NO_SUCH_ROOM = 4212;

/** Posts to one of the server's matchmaking routes. Colyseus's own calls do the same, but cannot be given up. */
export async function ask<Answer>(client: Client, route: string, body: object, signal: AbortSignal): Promise<Answer> {
  const { data } = await client.http
    .post(`matchmake/${route}`, { body: { ...body, protocol: PROTOCOL }, signal })
    .catch((cause: unknown) => Promise.reject(explain(cause)));
  if (data?.error) throw explain({ code: data.code, message: data.error });
  return data;
}

/** Asks for a room by a route, and connects to it. */
export async function openRoom(client: Client, route: string, body: object, signal: AbortSignal): Promise<Room> {
  const reservation = await ask<Parameters<Client['consumeSeatReservation']>[0]>(client, route, body, signal);
  const room = await client
    .consumeSeatReservation(reservation)
    .catch((cause: unknown) => Promise.reject(serverUnreachable(cause)));
  if (signal.aborted) void room.leave(false);
  return room;
}

export function noSuchRoom(): EngineError {
  return new EngineError(
    'NO_SUCH_ROOM',
    'That room has closed, or the link is incomplete. Ask for a new link, or make a room.',
  );
}

function explain(cause: unknown): EngineError {
  const { code, message = '' } = cause as { code?: number | string; message?: string };
  // A room on a process that has died is listed, and does not answer.
  if (code === NO_SUCH_ROOM || /^process .* is not available/.test(message)) return noSuchRoom();
  // Our server words its refusals for the player, as whole sentences.
  if (code && /^[A-Z].* .* .*\.$/.test(message) && !message.endsWith('is already full.'))
    return new EngineError('ROOM_REFUSED', message, { cause });
  return serverUnreachable(cause);
}
