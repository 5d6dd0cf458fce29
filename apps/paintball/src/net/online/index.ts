import type { HostOptions, JoinOptions, Session } from '../session';
import { SERVER_HEADER } from '../wire/messages';

// The network code is loaded on first use, so that a page which plays offline never fetches it.

/** Makes a room on a server and enters it. What it throws has a message fit for the player. */
export async function hostOnline(options: HostOptions): Promise<Session> {
  return (await import('./connect')).host(options);
}

/** Enters a room, at any time in its match. What it throws has a message fit for the player. */
export async function joinOnline(options: JoinOptions): Promise<Session> {
  return (await import('./connect')).join(options);
}

/** Whether an address is our server and not a static host. It asks for the address itself, so a static host logs no 404. */
export async function isServerUp(server: string): Promise<boolean> {
  try {
    const response = await fetch(server, { method: 'HEAD', cache: 'no-store', signal: AbortSignal.timeout(15_000) });
    return response.headers.has(SERVER_HEADER);
  } catch {
    return false;
  }
}
