import { EngineError } from '@engine/math';

/** How long a server has to answer, unless a caller says otherwise. */
export const ANSWER_SECONDS = 15;

export function serverUnreachable(cause?: unknown): EngineError {
  const message = 'The game server does not answer. Check your connection and try again, or play offline.';
  return new EngineError('SERVER_UNREACHABLE', message, { cause });
}

/**
 * Runs a request to the server with a signal that ends it after so many seconds, or when `outer` does. It rejects then
 * even if the request takes no notice.
 */
export async function withTimeLimit<Result>(
  seconds: number,
  outer: AbortSignal | undefined,
  request: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  outer?.throwIfAborted();
  const limit = new AbortController();
  const cancel = (): void => limit.abort(outer?.reason);
  const timer = setTimeout(() => limit.abort(serverUnreachable()), seconds * 1000);
  outer?.addEventListener('abort', cancel);
  try {
    return await new Promise<Result>((resolve, reject) => {
      limit.signal.addEventListener('abort', () => reject(limit.signal.reason));
      request(limit.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', cancel);
  }
}
