import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { corpusPath, hasCorpus } from '../src/corpus';
import sources from '../src/corpus-sources.json';
import { fetchCorpus } from '../src/fetch-corpus';

const hashOf = (data) => createHash('sha256').update(data).digest('hex');

test('fetches what is absent or damaged, and keeps nothing that is not the pinned file', async () => {
  const served = { '/a/b/1/maps/my%20room.obj': 'room', '/a/b/1/other.obj': 'altered' };
  const server = createServer(({ url }, reply) => reply.writeHead(served[url] ? 200 : 404).end(served[url]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'engine-corpus-'));
  onTestFinished(() => (server.close(), rmSync(folder, { recursive: true })));
  const files = [
    { path: 'levels/room.obj', from: 'maps/my room.obj', sha256: hashOf('room') },
    { path: 'levels/other.obj', from: 'other.obj', sha256: hashOf('other') },
    { path: 'levels/gone.obj', from: 'gone.obj', sha256: hashOf('gone') },
  ];
  const run = () =>
    fetchCorpus([{ repository: 'a/b', commit: '1', files }], `http://127.0.0.1:${server.address().port}`, folder);

  const { fetched, failures } = await run();
  expect([fetched, ...failures.sort()]).toEqual([
    1,
    expect.stringMatching(/gone.*404/),
    expect.stringMatching(/other.*hash/),
  ]);
  expect(readdirSync(join(folder, 'levels'))).toEqual(['room.obj']);
  expect(await run()).toMatchObject({ fetched: 0, kept: 1 });
  writeFileSync(join(folder, 'levels/room.obj'), 'ro');
  expect(await run()).toMatchObject({ fetched: 1, kept: 0 });
  expect(readFileSync(join(folder, 'levels/room.obj'), 'utf8')).toBe('room');
});

test.runIf(hasCorpus())('the pinned hashes are those of the corpus', () => {
  const files = sources.flatMap(({ files }) => files);
  expect(files.map(({ path }) => [path, hashOf(readFileSync(corpusPath(path)))])).toEqual(
    files.map(({ path, sha256 }) => [path, sha256]),
  );
});
