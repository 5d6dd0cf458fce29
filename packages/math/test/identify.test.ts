import { identifyFile } from '@engine/math/file';
import { expect, test } from 'vitest';

test.each([
  ['ase', 'Exported on Monday\r\n*3DSMAX_ASCIIEXPORT 200'],
  ['x', 'xof 0303txt 0032'],
  ['gltf', '\n {"asset": {"generator": "*SCENE"}}'],
  ['obj', '# A cube\no cube\n  v -1 0 0'],
  ['mtl', '# Blender\nnewmtl stone'],
  ['html', '<!DOCTYPE html><p>Not found'],
  ['xml', '<?xml version="1.0"?><COLLADA>'],
  ['git-lfs', 'version https://git-lfs.github.com/spec/v1'],
  ['file-name', 'models/doll.ase'],
  ['empty', '\r\n'],
  [undefined, 'Dear reader'],
  [undefined, `${' '.repeat(2000)}v 0 0 0`],
])('%s is told from its text, however that is saved', (format, text) => {
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = [text, `\ufeff${text}`].flatMap((form) => [form, Buffer.from(form), Buffer.from(form, 'utf16le')]);
  for (const form of [...forms, utf16.swap16()]) expect(identifyFile(form)?.format).toBe(format);
});

test.each([
  ['glb', 'glTF\x02\0\0\0'],
  ['3ds', 'MM\x10\0\0\0'],
  ['image', 'MM\0*\0\0\0\x08'],
  ['image', '\x89PNG\r\n'],
  ['zip', 'PK\x03\x04 *3DSMAX_ASCIIEXPORT'],
  ['gzip', '\x1f\x8b\x08'],
  ['aseprite', '\x80\x01\0\0\xe0\xa5'],
  [undefined, '\0\0\0\0'],
])('%s is told from its first bytes', (format, start) => {
  expect(identifyFile(Buffer.from(start, 'latin1'))?.format).toBe(format);
});
