import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { writeBenchmarksPage, writeFormatted } from './benchmarks-page';
import { REPOSITORY } from './paths';
import type { StoredTable, Table } from './table';

export type { Table } from './table';

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Times contenders on the same work, in turn within each round and with the first place rotating, so that a machine
 * that drifts treats all alike. Gives each one's median milliseconds.
 */
export async function compare<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 5, warmups = 1 } = {},
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const times = names.map((): number[] => []);
  for (let round = 0; round < warmups + rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const index = (turn + round) % names.length;
      const start = performance.now();
      await contenders[names[index]]();
      if (round >= warmups) times[index].push(performance.now() - start);
    }
  }
  return Object.fromEntries(names.map((name, index) => [name, median(times[index])])) as Record<Name, number>;
}

function withVersion(peer: string): string {
  if (peer.includes(' ')) return peer;
  const manifest = [process.cwd(), REPOSITORY]
    .map((root) => join(root, 'node_modules', peer, 'package.json'))
    .find(existsSync);
  if (!manifest) throw new Error(`The peer ${peer} is not installed. Write its version after its name.`);
  return `${peer} ${JSON.parse(readFileSync(manifest, 'utf8')).version}`;
}

/** Rounds to three significant digits, but keeps a whole number whole, since it may be a count. */
function tidy(cell: string | number): string | number {
  if (typeof cell === 'string' || Number.isInteger(cell)) return cell;
  return Number.isFinite(cell) ? Number(cell.toPrecision(3)) : String(cell);
}

/**
 * Prints tables, and stores them in docs/benchmarks/`name`.json in place of those with the same titles.
 * The others stay, so that a benchmark can be run in part. The benchmarks page is then written afresh.
 */
export async function report(name: string, ...tables: Table[]): Promise<void> {
  const folder = join(REPOSITORY, 'docs/benchmarks');
  const path = join(folder, `${name}.json`);
  const stored: StoredTable[] = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : [];
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`;
  for (const table of tables) {
    const rows = table.rows.map((row) => row.map(tidy));
    print(table.title, [table.columns, ...rows]);
    const at = stored.findIndex(({ title }) => title === table.title);
    stored[at < 0 ? stored.length : at] = { machine, ...table, rows, peers: table.peers?.map(withVersion) };
  }
  mkdirSync(folder, { recursive: true });
  await writeFormatted(path, JSON.stringify(stored));
  await writeBenchmarksPage();
}

function print(title: string, rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map((cell) => cell.toLocaleString('en', { maximumFractionDigits: 8 })));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const lines = cells.map((row) =>
    row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join('  '),
  );
  console.log(`\n${title}\n${lines.join('\n')}`);
}
