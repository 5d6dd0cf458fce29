import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Some files of one commit of a public repository. `path` is a file's place in the corpus, and `from` its place there. */
export interface CorpusSource {
  repository: string;
  commit: string;
  licence: string;
  files: { path: string; from: string; sha256: string }[];
}

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function fetchFile(url: string, sha256: string, target: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(120_000) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (hashOf(bytes) !== sha256) throw new Error('its hash is not the pinned one');
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(`${target}.part`, bytes);
  renameSync(`${target}.part`, target);
}

/** Brings into `folder` each file that is not there whole, from `host`. It keeps no file whose hash is wrong. */
export async function fetchCorpus(
  sources: CorpusSource[],
  host: string,
  folder: string,
): Promise<{ fetched: number; kept: number; failures: string[] }> {
  const result = { fetched: 0, kept: 0, failures: [] as string[] };
  for (const { repository, commit, files } of sources) {
    const jobs = files.map(async ({ path, from, sha256 }) => {
      const target = join(folder, path);
      if (existsSync(target) && hashOf(readFileSync(target)) === sha256) return void result.kept++;
      const url = `${host}/${repository}/${commit}/${from.split('/').map(encodeURIComponent).join('/')}`;
      try {
        await fetchFile(url, sha256, target);
        result.fetched++;
      } catch (error) {
        result.failures.push(`${path} was not fetched from ${url}: ${(error as Error).message}.`);
      }
    });
    await Promise.all(jobs);
  }
  return result;
}
