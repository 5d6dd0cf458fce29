import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './chart';
import { REPOSITORY } from './paths';
import type { StoredTable } from './table';

const FOLDER = join(REPOSITORY, 'docs/benchmarks');
const FIRST = ['bsp', 'visibility', 'shadows', 'ase-loader', 'audio', 'sand-heightspan', 'math'];

const INTRODUCTION = `<!-- Written by \`pnpm bench\` from benchmarks/*.json. Change a benchmark, not this page. -->

# Benchmarks

\`pnpm bench\` measures the speeds here, \`pnpm soak\` the long runs, and \`--filter @engine/bsp\` picks a package. Contenders do the same work,
interleaved in one run, so ratios carry over to other machines better than times do. Cases where we lose stand in the
same tables as the rest. The levels are other people's: [the corpus](./contributing.md#the-corpus) credits them.`;

export async function writeFormatted(filepath: string, text: string): Promise<void> {
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

function describeTable(name: string, table: StoredTable): string {
  const { title, method, columns, rows, chart, peers = [], renderer, machine } = table;
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => cell.toLocaleString('en', { maximumFractionDigits: 8 }).replace(/[|<]/g, '\\$&')).join(' | ')} |`;
  const alignment = columns.map((_, i) => (i > 0 && rows.some((row) => typeof row[i] === 'number') ? '--:' : '---'));
  const parts = [`### ${title}`, method, [columns, alignment, ...rows].map(line).join('\n')];
  if (chart) {
    const file = `${name}-${title.toLowerCase().replace(/[^a-z0-9]+/g, '-')}.svg`;
    writeFileSync(join(FOLDER, 'charts', file), drawChart(table, chart));
    parts.push(`![The table above, as bars](./benchmarks/charts/${file})`);
  }
  const setting = [
    `Machine: ${machine}.`,
    renderer && `Run in: ${renderer}.`,
    peers.length > 0 && `Peers: ${peers.join(', ')}.`,
  ];
  return [...parts, setting.filter(Boolean).join(' ')].join('\n\n');
}

/** Writes docs/benchmarks.md and its charts from the stored tables. */
export async function writeBenchmarksPage(): Promise<void> {
  rmSync(join(FOLDER, 'charts'), { recursive: true, force: true });
  mkdirSync(join(FOLDER, 'charts'), { recursive: true });
  const stored = readdirSync(FOLDER).flatMap((file) => (file.endsWith('.json') ? [file.slice(0, -5)] : []));
  const sections = [...new Set([...FIRST.filter((name) => stored.includes(name)), ...stored.sort()])].map((name) => {
    const tables: StoredTable[] = JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'));
    return [`## ${name}`, ...tables.map((table) => describeTable(name, table))].join('\n\n');
  });
  await writeFormatted(`${FOLDER}.md`, [INTRODUCTION, ...sections].join('\n\n'));
}
