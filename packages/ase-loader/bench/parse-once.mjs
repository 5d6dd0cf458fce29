// Reads and parses one file in a fresh process, so that the compiler is cold and the memory is this file's alone.
import { existsSync, readFileSync } from 'node:fs';
import { parseAse } from '@engine/ase-loader';

/** On Linux, `maxRSS` starts at the parent's peak, so the kernel's own figure is read. */
function peakBytes() {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}

/** assimp reports processor time. Linux gives ours too, which on an idle machine is the time on the clock. */
function now() {
  const path = '/proc/thread-self/schedstat';
  return existsSync(path) ? parseInt(readFileSync(path, 'utf8')) / 1e6 : performance.now();
}

const before = process.memoryUsage.rss();
const start = now();
const { nodes } = parseAse(readFileSync(process.argv[2]));
const milliseconds = now() - start;
const triangles = nodes.reduce((sum, { mesh }) => sum + (mesh?.indices.length ?? 0) / 3, 0);
console.log(JSON.stringify({ milliseconds, triangles, bytes: peakBytes() - before }));
