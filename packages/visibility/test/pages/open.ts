import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage, type LaunchOptions, type TestPage } from '@engine/test-kit/browser';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { KIT_FILES } from './rooms';

/** Opens the page that compares pictures, with the kit beside it where there is a corpus. */
export async function openPictures(options?: LaunchOptions): Promise<TestPage> {
  const page = await openPage(new URL('./index.ts', import.meta.url), options);
  for (const name of hasCorpus('kit/pine.glb') ? KIT_FILES : [])
    copyFileSync(corpusPath('kit', `${name}.glb`), join(page.folder, `${name}.glb`));
  return page;
}
