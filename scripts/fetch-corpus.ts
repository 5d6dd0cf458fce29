// Fetches the corpus's files that are public and unchanged, each pinned by its commit and its hash.
import { FETCHED_CORPUS } from '@engine/test-kit/corpus-folder';
import { fetchCorpus } from '@engine/test-kit/fetch-corpus';
import sources from '../packages/test-kit/src/corpus-sources.json';

const { fetched, kept, failures } = await fetchCorpus(sources, 'https://raw.githubusercontent.com', FETCHED_CORPUS);
console.log(
  `${fetched} files were fetched, and ${kept} were already in ${FETCHED_CORPUS}. They keep their own licences:`,
);
for (const { repository, licence } of sources) console.log(`  ${repository}: ${licence}`);
for (const failure of failures) console.error(failure);
if (failures.length > 0) process.exitCode = 1;
