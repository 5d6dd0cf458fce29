import { EngineError } from '@engine/math';
import type { EntryOptions, HostOptions, JoinOptions, Session } from '../session';
import { SERVER_HEADER } from '../wire/messages';
import type * as Connect from './connect';
import { ANSWER_SECONDS, serverUnreachable, withTimeLimit } from './time-limit';

// What these functions throw has a message fit for the player.

/** Makes a room for friends on a server, and enters it. */
export async function hostOnline(options: HostOptions): Promise<Session> {
  return (await loadNetworkCode(options)).host(options);
}

/** Enters a room. After the whistle, that waits for the next match. */
export async function joinOnline(options: JoinOptions): Promise<Session> {
  return (await loadNetworkCode(options)).join(options);
}

/** Enters a public room that has other people in it, or else a new one. */
export async function joinQuickMatch(options: EntryOptions): Promise<Session> {
  return (await loadNetworkCode(options)).joinPublic(options);
}

/** Whether an address is our server and not a static host. It asks for the address itself, so a static host logs no 404. */
export async function isServerUp(
  server: string,
  signal = AbortSignal.timeout(ANSWER_SECONDS * 1000),
): Promise<boolean> {
  try {
    const response = await fetch(server, { method: 'HEAD', cache: 'no-store', signal });
    return response.headers.has(SERVER_HEADER);
  } catch {
    return false;
  }
}

let loaded: typeof Connect | undefined;

/**
 * The network code is fetched on first use, so that a page which plays offline never needs it. A browser remembers a
 * failed import until the page is reloaded, so none is tried unless the server has just answered.
 */
async function loadNetworkCode({
  server,
  signal,
  answerSeconds = ANSWER_SECONDS,
}: EntryOptions): Promise<typeof Connect> {
  if (loaded) return loaded;
  if (!(await withTimeLimit(answerSeconds, signal, (limit) => isServerUp(server, limit)))) throw serverUnreachable();
  const importing = import('./connect').catch((cause: unknown) => {
    throw new EngineError('MISSING_ASSET', 'The online part of the game did not download. Reload the page.', { cause });
  });
  // A download gets longer than an answer does.
  return (loaded = await withTimeLimit(4 * answerSeconds, signal, () => importing));
}
