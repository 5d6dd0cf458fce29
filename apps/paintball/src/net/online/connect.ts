import { EngineError } from '@engine/math';
import { Client, type Room } from 'colyseus.js';
import { USUAL_MATCH } from '../../sim/match/rules';
import { cleanName } from '../names';
import type { HostOptions, JoinOptions, Session } from '../session';
import { encodeLevel } from '../wire/level';
import { PROTOCOL, ROOM_TYPE, type RoomRequest } from '../wire/messages';
import { ColyseusLink, NO_SUCH_ROOM } from './colyseus-link';
import { enterRoom, uploadLevel } from './enter';

/** Makes a room and takes its first place. */
export async function host({
  server,
  arena,
  mode,
  name,
  skill = USUAL_MATCH.skill,
  teamSize = USUAL_MATCH.teamSize,
  seconds = USUAL_MATCH.seconds,
}: HostOptions): Promise<Session> {
  if (mode === 'free') throw new EngineError('BAD_OPTION', 'Free play is for one player. Host Classic or Turf.');
  const level = arena.seed === null ? encodeLevel(arena) : null;
  const request: RoomRequest = { mode, skill, teamSize, seconds, night: arena.night, mazeSeed: arena.seed };
  const link = await open(server, (client) => client.create(ROOM_TYPE, { ...request, ...introduce(name) }));
  if (level) uploadLevel(link, level);
  return enterRoom(link, arena);
}

/** Takes a place in a room. */
export async function join({ server, room, name }: JoinOptions): Promise<Session> {
  if (!/^[\w-]{1,32}$/.test(room)) throw noSuchRoom();
  return enterRoom(await open(server, (client) => client.joinById(room, introduce(name))));
}

function introduce(name?: string): { name: string; protocol: number } {
  return { name: cleanName(name), protocol: PROTOCOL };
}

async function open(server: string, request: (client: Client) => Promise<Room>): Promise<ColyseusLink> {
  const client = new Client(server);
  try {
    return new ColyseusLink(client, await request(client));
  } catch (cause) {
    const { code, message = '' } = cause as { code?: number; message?: string };
    if (/is locked|already full/.test(message))
      throw new EngineError('ROOM_FULL', 'That room is full. Try again when somebody leaves, or make your own.');
    if (code === NO_SUCH_ROOM) throw noSuchRoom();
    // Our server words its refusals for the player, as whole sentences.
    if (code && message.endsWith('.')) throw new EngineError('ROOM_REFUSED', message, { cause });
    throw new EngineError(
      'SERVER_UNREACHABLE',
      'The game server does not answer. Check the connection, or play offline.',
      { cause },
    );
  }
}

function noSuchRoom(): EngineError {
  return new EngineError(
    'NO_SUCH_ROOM',
    'That room has closed, or the link is incomplete. Ask for a new link, or make a room.',
  );
}
