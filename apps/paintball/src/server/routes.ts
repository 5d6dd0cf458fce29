import type { RequestListener, Server as HttpServer, ServerResponse } from 'node:http';
import { PROTOCOL, SERVER_HEADER } from '../net/wire/messages';
import type { Gate } from './gate';
import type { House } from './house';
import type { SharedRooms } from './redis';

/** Puts our routes in front of the listener that Colyseus has added. */
export function route(
  http: HttpServer,
  gate: Gate,
  files: RequestListener,
  health: (response: ServerResponse) => Promise<void>,
): void {
  const [matchmake] = http.listeners('request') as RequestListener[];
  gate.guard(http);
  http.removeAllListeners('request').on('request', (request, response) => {
    response.setHeader(SERVER_HEADER, PROTOCOL).setHeader('x-content-type-options', 'nosniff');
    const path = request.url?.split('?')[0] ?? '';
    try {
      if (path === '/health') void health(response);
      else if (!path.startsWith('/matchmake/')) files(request, response);
      else if (gate.admits(request, response)) matchmake(request, response);
    } catch {
      response.destroy();
    }
  });
}

/** Answers `/health`. */
export async function reportHealth(
  house: House,
  shared: SharedRooms | undefined,
  response: ServerResponse,
): Promise<void> {
  const redisDown = shared && !(await shared.answers(1000));
  const status = house.stopping ? 'stopping' : redisDown ? 'no redis' : 'ok';
  const players = [...house.rooms.keys()].reduce((sum, room) => sum + room.people, 0);
  response.writeHead(status === 'ok' ? 200 : 503, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(
    JSON.stringify({
      status,
      rooms: house.rooms.size,
      players,
      ticks: house.ticks.run,
      skippedTicks: house.ticks.skipped,
    }),
  );
}
