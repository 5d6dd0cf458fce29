// Makes the manual's table of errors from the one in math's source, and finds which packages use each code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';

export const ERROR_PAGE = join(REPOSITORY, 'docs/errors.md');

function sourceOf(folder: string): string {
  const files = readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' });
  const own = files.filter((file) => file.endsWith('.ts') && !file.startsWith('generated'));
  return own.map((file) => readFileSync(join(folder, 'src', file), 'utf8')).join('\n');
}

/** Each code with its meaning, and whether any package's source names it. */
export function listErrorCodes(): { code: string; meaning: string; isUsed: boolean }[] {
  const folders = [...listPackages().map(({ folder }) => folder), join(REPOSITORY, 'packages/scene-reader')];
  const source = folders.map(sourceOf).join('\n');
  const table = readFileSync(join(REPOSITORY, 'packages/math/src/error-codes.ts'), 'utf8');
  return [...table.matchAll(/^ {2}\/\*\* (.*) \*\/\n {2}(\w+): true;$/gm)].map(([, meaning, code]) => ({
    code,
    meaning,
    isUsed: source.includes(`'${code}'`),
  }));
}

/** The page as it should be: its own text, then the table. */
export async function errorPage(): Promise<string> {
  const [text] = readFileSync(ERROR_PAGE, 'utf8').split(/^\| code/m);
  const rows = listErrorCodes().map(({ code, meaning }) => `| \`${code}\` | ${meaning} |\n`);
  const page = `${text}| code | meaning |\n| - | - |\n${rows.join('')}`;
  return format(page, { ...(await resolveConfig(ERROR_PAGE)), filepath: ERROR_PAGE });
}
