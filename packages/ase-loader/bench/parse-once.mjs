// Reads and parses one file in a fresh process, so that the compiler is cold and the memory is this file's alone.
import { readFileSync } from 'node:fs';
import { parseAse } from '@engine/ase-loader';
import { now, peakBytes } from './process.mjs';

const before = process.memoryUsage.rss();
const start = now();
const { nodes } = parseAse(readFileSync(process.argv[2]));
const milliseconds = now() - start;
const triangles = nodes.reduce((sum, { mesh }) => sum + (mesh?.indices.length ?? 0) / 3, 0);
console.log(JSON.stringify({ milliseconds, triangles, bytes: peakBytes() - before }));
