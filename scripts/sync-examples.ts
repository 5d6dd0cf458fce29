// Copies the example files into the Markdown that shows them (the files named, or all), and the error codes into their page.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '@engine/test-kit/paths';
import { ERROR_PAGE, errorPage } from './error-table';
import { listFiles, readText, withExamples } from './examples';

const named = process.argv.slice(2);
for (const path of named.length > 0 ? named : listFiles(/\.md$/)) {
  const filled = withExamples(path);
  if (filled !== readText(path)) writeFileSync(join(REPOSITORY, path), filled);
}
if (named.length === 0) writeFileSync(ERROR_PAGE, await errorPage());
