import { join } from 'node:path';
import { REPOSITORY } from '@engine/test-kit/paths';
import { writeTarballs } from './tarballs';

console.log((await writeTarballs(join(REPOSITORY, 'tarballs'))).join('\n'));
