import type { Limits } from '../limits';
import type { MatchRunner, MatchSettings, Report } from '../match/protocol';
import { startThread } from './start-thread';

const TOO_HEAVY = 'The server could not run this level within its limits. Simplify it, or play it offline.';

/**
 * Prepares a dropped level and runs its match on a thread of its own. The level comes from a stranger, and no limit on
 * its size bounds what a ray through it costs. On the shared thread, a floor that was a fan of 100,000 triangles
 * took the other rooms from 30 snapshots a second to 5.6. Here it can only slow itself.
 */
export function runLevelMatch(
  level: Uint8Array,
  settings: MatchSettings,
  { bakeSeconds, stallSeconds }: Limits,
  report: (report: Report) => void,
): MatchRunner {
  const worker = startThread('./level-worker.ts', { level, settings });
  const giveUp = (): void => report({ type: 'failed', reason: TOO_HEAVY });
  let watchdog = setTimeout(giveUp, bakeSeconds * 1000);
  worker.once('message', () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, stallSeconds * 1000);
  });
  worker.on('message', (reports: Report[]) => {
    watchdog.refresh();
    reports.forEach(report);
  });
  worker.on('error', (cause) =>
    report(
      cause.name === 'EngineError'
        ? { type: 'failed', reason: cause.message }
        : { type: 'failed', reason: TOO_HEAVY, cause },
    ),
  );
  return {
    // A message is a view of the socket's whole buffer, all of which would be copied.
    command: (command) =>
      worker.postMessage(command.type === 'message' ? { ...command, bytes: Uint8Array.from(command.bytes) } : command),
    close() {
      clearTimeout(watchdog);
      worker.removeAllListeners('message');
      void worker.terminate();
    },
  };
}
