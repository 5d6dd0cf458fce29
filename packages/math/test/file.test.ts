import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { EngineError } from '@engine/math';
import { decodeText, hashData, packFile, unpackFile } from '@engine/math/file';
import { withCode } from './arbitraries';

const format = { kind: 'sample', version: 2 };
const content = {
  meta: { name: 'dünes', size: [1, 2] },
  arrays: {
    odd: Uint8Array.of(9, 1, 2, 3).subarray(1),
    wide: Float64Array.of(Math.PI, -0, NaN),
    none: new Int16Array(0),
    ids: Uint32Array.of(7, 2 ** 32 - 1),
  },
  sourceHash: 'abc',
};

function reseal(bytes) {
  new DataView(bytes.buffer).setUint32(4, crc32(bytes.subarray(8)), true);
  return bytes;
}

describe.each([false, true])('with compress: %s', (compress) => {
  const bytes = packFile(format, content, { compress });

  test('a file opens whole, from any offset, and in a newer reader', () => {
    const shifted = Buffer.concat([Buffer.of(0), bytes]).subarray(1);
    for (const file of [bytes, bytes.buffer, shifted])
      expect(unpackFile({ ...format, version: 3 }, file)).toEqual({ ...content, version: 2 });
  });

  test('the kept sample opens', () => {
    const kept = readFileSync(new URL(`fixtures/${compress ? 'deflated' : 'stored'}.bin`, import.meta.url));
    expect(unpackFile(format, kept)).toEqual({ ...content, version: 2 });
  });

  test("the checksum is zlib's", () => expect(reseal(bytes.slice())).toEqual(bytes));

  test('every truncation and every flipped bit is caught', () => {
    for (let at = 0; at < bytes.length; at++) {
      expect(() => unpackFile(format, bytes.subarray(0, at))).toThrow(withCode('FILE_TRUNCATED'));
      const flipped = bytes.slice();
      flipped[at] ^= 1 << (at % 8);
      const inLength = at >= 20 && at < 24;
      expect(() => unpackFile(format, flipped)).toThrow(
        inLength ? EngineError : withCode(at < 4 ? 'FILE_FOREIGN' : 'FILE_DAMAGED'),
      );
    }
  });

  test('foreign and newer files get their own errors', () => {
    expect(() => unpackFile({ kind: 'other', version: 2 }, bytes)).toThrow(
      withCode('FILE_FOREIGN', 'is a sample file'),
    );
    expect(() => unpackFile({ ...format, version: 1 }, bytes)).toThrow(withCode('FILE_TOO_NEW'));
    expect(() => unpackFile(format, Buffer.from('<!doctype html>'))).toThrow(withCode('FILE_FOREIGN', 'web page'));
    expect(() => unpackFile(format, 'level.bsp')).toThrow(withCode('FILE_FOREIGN', 'bytes'));
  });
});

test('a file with a right checksum and a false size is refused', () => {
  const inflated = packFile(format, content, { compress: true });
  new DataView(inflated.buffer).setUint32(24, 2e9, true);
  const overrun = new Uint8Array(
    Buffer.from(Buffer.from(packFile(format, content)).toString('latin1').replace('"u32",2', '"u32",9'), 'latin1'),
  );
  for (const bytes of [inflated, overrun])
    expect(() => unpackFile(format, reseal(bytes))).toThrow(withCode('FILE_DAMAGED'));
});

test('a hash changes with any bit, with length and with how parts are cut, and not from release to release', () => {
  const flips = Array.from({ length: 61 * 8 }, (_, bit) =>
    new Uint8Array(61).fill(1 << (bit % 8), bit >> 3, (bit >> 3) + 1),
  );
  const zeros = Array.from({ length: 40 }, (_, length) => new Uint8Array(length));
  const hashes = [
    ...[...flips, ...zeros].map((bytes) => hashData(bytes)),
    hashData('a', 'bc'),
    hashData('ab', 'c'),
    hashData(),
  ];
  for (const half of [0, 8]) expect(new Set(hashes.map((hash) => hash.slice(half, half + 8))).size).toBe(hashes.length);
  expect(hashData(Float32Array.of(1, 2), { size: 3 })).toBe('a64639bb4adf50b4');
});

test('a buffer is hashed by its bytes', () => {
  const shared = new Uint8Array(new SharedArrayBuffer(3)).fill(7);
  for (const bytes of [Uint8Array.of(1, 2, 3), shared]) expect(hashData(bytes.buffer)).toBe(hashData(bytes));
});

test.each([NaN, -Infinity, 1n, new Map([[1, 2]]), new Set([1]), Float32Array.of(1), new ArrayBuffer(1)])(
  'meta that JSON would lose is refused: %s',
  (value) => {
    expect(() => packFile(format, { meta: { rooms: [{ depth: value }] }, arrays: {} })).toThrow(
      withCode('BAD_OPTION', '"depth"'),
    );
  },
);

test('Windows-1252 keeps the characters that Latin-1 lacks', () => {
  expect(decodeText(Uint8Array.of(0x93, 0x63, 0x9c, 0x75, 0x72, 0x94, 0x80))).toBe('“cœur”€');
});

test('text is decoded from each encoding that editors save', () => {
  const text = 'o Café';
  const wide = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  const files = [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(text, 'latin1'), wide(), wide().swap16()];
  expect(files.map((bytes) => decodeText(bytes))).toEqual(files.map(() => text));
});

test('an error from the CommonJS build is an EngineError to the ESM build', () => {
  const commonJs = createRequire(import.meta.url)('@engine/math');
  expect(commonJs.EngineError).not.toBe(EngineError);
  expect(new commonJs.EngineError('X', 'x')).toBeInstanceOf(EngineError);
  expect(new Error('x')).not.toBeInstanceOf(EngineError);
});
