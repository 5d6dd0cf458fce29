import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, report } from '@engine/test-kit/bench';
import { canRunWith, findProgram } from '@engine/test-kit/paths';
import { WORKLOADS, writeLines } from './workloads';

interface Run {
  milliseconds: number;
  triangles: number;
  bytes: number;
}

const MEGABYTE = 1e6;
const folder = mkdtempSync(join(tmpdir(), 'ase-bench-'));
const path = join(folder, 'model.ase');

function runScript<Result = Run>(name: string, argument: string): Result {
  const script = fileURLToPath(new URL(name, import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [script, argument], { encoding: 'utf8' }));
}

function runOurs(): Run {
  return runScript('parse-once.mjs', path);
}

function runAssimp(...args: string[]): Omit<Run, 'bytes'> {
  const text = execFileSync('assimp', args, { encoding: 'utf8', maxBuffer: 1 << 28 });
  const read = (pattern: RegExp): number => Number(pattern.exec(text)?.[1]);
  return { milliseconds: 1000 * read(/import took approx\. ([\d.]+)/), triangles: read(/^Faces:\s+(\d+)/m) };
}

async function compareWithAssimp(): Promise<void> {
  const rows = Object.entries(WORKLOADS).map(([name, workload]) => {
    writeLines(path, workload(30 * MEGABYTE));
    const runRaw = (): Omit<Run, 'bytes'> => runAssimp('info', path, '--raw', '--silent');
    const runIndexed = (): Omit<Run, 'bytes'> => runAssimp('export', path, join(folder, 'out.stl'), '-fstlb', '-jiv');
    const rounds = Array.from({ length: 5 }, () => [runOurs(), runIndexed(), runRaw()] as const);
    if (rounds[0][0].triangles !== rounds[0][2].triangles) throw new Error(`The readers disagree on "${name}".`);
    const [ours, indexed, raw] = [0, 1, 2].map((reader) => median(rounds.map((runs) => runs[reader].milliseconds)));
    const memory = Math.max(...rounds.map(([run]) => run.bytes)) / statSync(path).size;
    return [name, ours, indexed, raw, indexed / ours, raw / ours, memory];
  });
  const times = ['ase-loader (ms)', 'assimp, indexed (ms)', 'assimp, raw (ms)'];
  await report('ase-loader', {
    title: 'Reading a 30 MB ASE file',
    method:
      'Generated files in the layout of 3ds Max. Each reader reads the file from disk in a fresh process, five times in ' +
      'turn; the median counts, and starting the process does not. Times are processor time: the import time that assimp ' +
      'prints, and that of our main thread, which starts with cold code. We always join equal corners into indexed ' +
      'vertices; assimp does that same work with `-jiv` (indexed) and skips it with `--raw`. These files are plainly ' +
      'written, so our WebAssembly builds every mesh and track. Skins, vertex animation, further UV channels, pauses in ' +
      'samples and faults take a slower path through JavaScript, which is not measured here. Memory is the most that ' +
      "our process's resident size grew, the file's own bytes included.",
    columns: ['File', ...times, 'Speed ÷ indexed', 'Speed ÷ raw', 'Memory ÷ size'],
    rows,
    chart: { columns: times, better: 'lower' },
    peers: [`assimp ${/Version (\S+)/.exec(execFileSync('assimp', ['version'], { encoding: 'utf8' }))?.[1]} (native)`],
  });
}

async function measureGrowth(): Promise<void> {
  const rows = [30, 100, 300].map((megabytes) => {
    writeLines(path, WORKLOADS['One mesh with normals'](megabytes * MEGABYTE));
    const { size } = statSync(path);
    const runs = [runOurs(), runOurs(), runOurs()];
    const time = median(runs.map(({ milliseconds }) => milliseconds));
    const memory = Math.max(...runs.map(({ bytes }) => bytes)) / size;
    return [`${Math.round(size / MEGABYTE)} MB`, runs[0].triangles, time, size / 1000 / time, memory];
  });
  await report('ase-loader', {
    title: 'Reading larger ASE files',
    method: 'One mesh with UVs and normals, measured as above: the median of three fresh processes.',
    columns: ['Size', 'Triangles', 'Time (ms)', 'MB a second', 'Memory ÷ size'],
    rows,
  });
}

async function measureWriting(): Promise<void> {
  const rows = [332, 575, 1050].map((side) => {
    const { triangles, size, milliseconds, bytes } = runScript<Run & { size: number }>('write-once.mjs', String(side));
    return [`${Math.round(size / MEGABYTE)} MB`, triangles, milliseconds, size / 1000 / milliseconds, bytes / MEGABYTE];
  });
  await report('ase-loader', {
    title: 'Writing large ASE files',
    method:
      '`writeAsePieces` on one mesh with UVs and normals, once in a fresh process. The pieces are dropped, so no disk is ' +
      'measured. Time is processor time, and memory is the most that the process grew beyond the scene.',
    columns: ['Size', 'Triangles', 'Time (ms)', 'MB a second', 'Memory (MB)'],
    rows,
  });
}

// `pnpm bench assimp`, `pnpm bench growth` or `pnpm bench writing` runs one part.
const isChosen = (part: string): boolean => (process.argv[2] ?? part) === part;
try {
  if (isChosen('assimp') && canRunWith('assimp', findProgram('assimp'), 'On Debian: apt-get install assimp-utils.')) {
    await compareWithAssimp();
  }
  if (isChosen('growth')) await measureGrowth();
  if (isChosen('writing')) await measureWriting();
} finally {
  rmSync(folder, { recursive: true });
}
