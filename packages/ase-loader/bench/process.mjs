import { existsSync, readFileSync } from 'node:fs';

/** On Linux, `maxRSS` starts at the parent's peak, so the kernel's own figure is read. */
export function peakBytes() {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}

/** assimp reports processor time. Linux gives ours too, which on an idle machine is the time on the clock. */
export function now() {
  const path = '/proc/thread-self/schedstat';
  return existsSync(path) ? parseInt(readFileSync(path, 'utf8')) / 1e6 : performance.now();
}
