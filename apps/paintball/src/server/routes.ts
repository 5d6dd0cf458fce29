import type { IncomingMessage, RequestListener, Server as HttpServer, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { matchMaker } from '@colyseus/core';
import { PROTOCOL, SERVER_HEADER } from '../net/wire/messages';
import type { RequestFilter } from './request-filter';
import type { RoomRegistry } from './room-registry';
import type { QuickMatch } from './quick-match';
import { checkProtocol, describeRefusal, readKey } from './request';
import type { SharedRooms } from './redis';

/** Puts our routes in front of the listener that Colyseus has added. */
export function route(
  http: HttpServer,
  filter: RequestFilter,
  files: RequestListener,
  quickMatch: QuickMatch,
  health: (response: ServerResponse) => Promise<void>,
): void {
  const [matchmake] = http.listeners('request') as RequestListener[];
  filter.guard(http);
  http.removeAllListeners('request').on('request', (request, response) => {
    response.setHeader(SERVER_HEADER, PROTOCOL).setHeader('x-content-type-options', 'nosniff');
    const path = request.url?.split('?')[0] ?? '';
    try {
      if (path === '/health') void health(response);
      else if (!path.startsWith('/matchmake/')) files(request, response);
      else if (!filter.admits(request, response)) return;
      else if (path.startsWith('/matchmake/quick/') && request.method === 'POST')
        void findPublicRoom(quickMatch, request, response);
      else matchmake(request, response);
    } catch {
      response.destroy();
    }
  });
}

/** Answers with the room that keeps a place for the asker, or as Colyseus does with an error. */
async function findPublicRoom(
  quickMatch: QuickMatch,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  let answer;
  try {
    const options = (await json(request)) as { key?: unknown };
    checkProtocol(options);
    answer = { room: await quickMatch.find([readKey(options.key)], String(request.headers['x-real-ip'])) };
  } catch (error) {
    answer = { code: 'ROOM_REFUSED', error: describeRefusal(error) };
  }
  const { controller } = matchMaker;
  const headers = { ...controller.DEFAULT_CORS_HEADERS, ...controller.getCorsHeaders(request) };
  response.writeHead(200, { ...headers, 'content-type': 'application/json' }).end(JSON.stringify(answer));
}

/** Answers `/health`. */
export async function reportHealth(
  registry: RoomRegistry,
  shared: SharedRooms | undefined,
  response: ServerResponse,
): Promise<void> {
  const redisDown = shared && !(await shared.answers(1000));
  const status = registry.stopping ? 'stopping' : redisDown ? 'no redis' : 'ok';
  const players = [...registry.rooms.keys()].reduce((sum, room) => sum + room.people, 0);
  response.writeHead(status === 'ok' ? 200 : 503, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(
    JSON.stringify({
      status,
      rooms: registry.rooms.size,
      players,
      ticks: registry.ticks.run,
      skippedTicks: registry.ticks.skipped,
    }),
  );
}
