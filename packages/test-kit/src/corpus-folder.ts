import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { REPOSITORY } from './paths';

const BESIDE = resolve(REPOSITORY, '../shared/corpus');

/** Where `npm run corpus` puts the files. They keep their own licences, so they lie where git and the packages never look. */
export const FETCHED_CORPUS = resolve(REPOSITORY, process.env.CORPUS_DIR ?? join('node_modules', '.cache', 'corpus'));

/** Other people's levels and models. */
export const CORPUS = !process.env.CORPUS_DIR && existsSync(BESIDE) ? BESIDE : FETCHED_CORPUS;
