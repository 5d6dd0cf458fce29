import { EngineError } from '@engine/math';

const nameOf = (url: string): string => `"${url.length > 200 ? `${url.slice(0, 200)}…` : url}"`;

/** Fetches a sound, or says why it could not. */
export async function fetchSound(url: string): Promise<Response> {
  const response = await fetch(url).catch((cause) => {
    const message = `${nameOf(url)} could not be fetched. Check the address, the network and its CORS headers.`;
    throw new EngineError('AUDIO_NOT_FOUND', message, { cause });
  });
  // Many development servers answer a wrong path with the app's own page.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (response.ok && !isPage) return response;
  const answer = response.ok ? 'a web page' : `HTTP ${response.status}`;
  throw new EngineError('AUDIO_NOT_FOUND', `${nameOf(url)} gave ${answer}, not a sound. Check the address.`);
}

export function undecodable(url: string | undefined, cause: unknown): EngineError {
  const subject = url ? `${nameOf(url)} is` : 'The bytes are';
  const message = `${subject} damaged, or not audio that this browser decodes. MP3 and WAV play everywhere.`;
  return new EngineError('AUDIO_UNDECODABLE', message, { cause });
}
