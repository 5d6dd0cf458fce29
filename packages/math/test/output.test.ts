import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { prepareOutput } from '@engine/math/node';
import { withCode } from './arbitraries';

let folder: string;
let path: string;
const content = () => fs.readFileSync(path, 'utf8');
const isOwn = (start) => Buffer.from(start).toString().startsWith('ours');

beforeEach(() => void (path = join((folder = fs.mkdtempSync(join(tmpdir(), 'output-'))), 'out')));
afterEach(() => fs.rmSync(folder, { recursive: true }));

test("a command replaces its own file, and another's only by force", async () => {
  await (await prepareOutput(path, { isOwn })).write('ours');
  await (await prepareOutput(path, { isOwn })).write(['the', Buffer.from('irs')]);
  await expect(prepareOutput(path, { isOwn })).rejects.toThrow(withCode('OUTPUT_EXISTS', '--force'));
  expect(content()).toBe('theirs');
  await (await prepareOutput(path, { force: true })).write(Buffer.from('forced'));
  expect([content(), fs.readdirSync(folder)]).toEqual(['forced', ['out']]);
});

test('a file that appears during the work is kept', async () => {
  const output = await prepareOutput(path);
  fs.writeFileSync(path, 'theirs');
  await expect(output.write('ours')).rejects.toThrow(withCode('OUTPUT_EXISTS'));
  expect(content()).toBe('theirs');
});

test('a write that fails halfway leaves the old file and nothing else', async () => {
  fs.writeFileSync(path, 'ours, old');
  function* failing() {
    yield 'ours, new';
    throw Object.assign(new Error('ENOSPC'), { syscall: 'write' });
  }
  await expect((await prepareOutput(path, { isOwn })).write(failing())).rejects.toThrow(
    withCode('OUTPUT_UNWRITABLE', 'ENOSPC'),
  );
  expect([content(), fs.readdirSync(folder)]).toEqual(['ours, old', ['out']]);
});

test('a link is written through, the mode is kept, and an input is safe under any name', async () => {
  const link = join(folder, 'link');
  fs.writeFileSync(path, 'ours', { mode: 0o600 });
  fs.symlinkSync(path, link);
  await (await prepareOutput(link, { isOwn })).write('new');
  expect([content(), fs.statSync(path).mode & 0o777, fs.lstatSync(link).isSymbolicLink()]).toEqual([
    'new',
    0o600,
    true,
  ]);
  await expect(prepareOutput(link, { force: true, inputs: [path] })).rejects.toThrow(
    withCode('OUTPUT_EXISTS', 'input'),
  );
});

test('a missing folder, or a folder as the output, is found before the work', async () => {
  await expect(prepareOutput(folder)).rejects.toThrow(withCode('OUTPUT_UNWRITABLE', 'is a folder'));
  path = join(folder, 'a/b/out');
  await expect(prepareOutput(path)).rejects.toThrow(withCode('OUTPUT_UNWRITABLE', 'no folder'));
  await (await prepareOutput(path, { createFolder: true })).write('ours');
  expect(content()).toBe('ours');
});
