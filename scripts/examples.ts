import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '@engine/test-kit/paths';

const GENERATED = new Set(['node_modules', 'dist', 'generated', 'api']);
const FENCE = /(?:<!-- example: (\S+?)(?:#(\S+))? -->\s*)?```(?:ts|js|typescript|javascript)\n([^]*?)```/g;

/** The repository's own files whose paths, from its root, match. */
export function listFiles(pattern: RegExp, folder = ''): string[] {
  return readdirSync(join(REPOSITORY, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || GENERATED.has(entry.name)) return [];
    const path = folder + entry.name;
    return entry.isDirectory() ? listFiles(pattern, `${path}/`) : pattern.test(path) ? [path] : [];
  });
}

export const readText = (path: string): string => readFileSync(join(REPOSITORY, path), 'utf8');

function readExample(path: string, region?: string): string {
  let lines = readText(path).trimEnd().split('\n');
  if (region) {
    const [start, end] = ['#region', '#endregion'].map((mark) =>
      lines.findIndex((line) => line.trim() === `// ${mark} ${region}`),
    );
    if (start < 0 || end < start) throw new Error(`${path} has no region "${region}".`);
    const indent = lines[start].indexOf('//');
    lines = lines.slice(start + 1, end).map((line) => line.slice(indent));
  }
  return lines.filter((line) => !/^\s*\/\/ #(end)?region/.test(line)).join('\n');
}

/** A Markdown file with each code fence filled from the example file that the comment above it names. */
export function withExamples(markdownPath: string): string {
  return readText(markdownPath).replace(
    FENCE,
    (_, path: string | undefined, region: string | undefined, code: string) => {
      if (!path) throw new Error(`${markdownPath} has code that comes from no example file:\n${code}`);
      return `<!-- example: ${path}${region ? `#${region}` : ''} -->\n\n\`\`\`ts\n${readExample(path, region).trim()}\n\`\`\``;
    },
  );
}
