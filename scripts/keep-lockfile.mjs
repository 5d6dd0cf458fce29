// npm leaves pnpm-lock.yaml out of what it fetches from a git URL, so a copy goes along for from-git.mjs.
import { copyFileSync } from 'node:fs';

copyFileSync(new URL('../pnpm-lock.yaml', import.meta.url), new URL('packed-lockfile.yaml', import.meta.url));
