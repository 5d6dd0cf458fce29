import { LIMITS, parseAse } from '@engine/ase-loader';
import { describe, expect, test } from 'vitest';
import {
  block,
  EVERYTHING,
  file,
  HEADER,
  helper,
  lowerKeywords,
  materials,
  mesh,
  object,
  TRIANGLE,
  uvs,
} from './support/ase';
import { codes, errorOf, expectClose, fileCorners } from './support/geometry';

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

describe('a file as it really arrives reads like a clean one', () => {
  const clean = EVERYTHING.replace('"red"', '"röt 빨강"');
  test.each([
    ['UTF-8 with a mark', () => Buffer.from(`\ufeff${clean}`)],
    ['UTF-16 LE', () => Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['UTF-16 BE without a mark', () => Buffer.from(clean, 'utf16le').swap16()],
    ['an ArrayBuffer', () => new TextEncoder().encode(clean).buffer],
    ['CR LF', () => clean.replaceAll('\n', '\r\n')],
    ['CR alone', () => clean.replaceAll('\n', '\r')],
    ['one line', () => clean.replaceAll('\n', ' ')],
    ['decimal commas', () => clean.replace(/(\d)\.(\d)/g, '$1,$2')],
    ['exponents and plus signs', () => clean.replaceAll('3.25', '+325e-2').replaceAll(' 0.5', ' .5')],
    ['no-break spaces', () => clean.replace(/(\d) (\d)/g, '$1\u00a0$2')],
    ['braces on their own lines', () => clean.replaceAll(' {', '\n{')],
    ['lower-case keywords', () => lowerKeywords(clean)],
    ['no header', () => clean.replace(HEADER, '')],
    [
      'unknown blocks',
      () => clean.replaceAll('*NODE_TM', '*EXTRA "}" { *GEOMOBJECT { *MESH_VERTEX 1 } }\n*COMMENT "{"\n*NODE_TM'),
    ],
    ['padding at its end', () => `${clean}\x1a\0\0\0`],
  ])('%s', (_, content) => {
    expect(parseAse(content())).toEqual(parseAse(clean));
  });

  test('a legacy code page is read as told, or as windows-1252 with a warning', () => {
    const bytes = Buffer.from(file(helper('\xc7\xd1\xb1\xdb')), 'latin1');
    expect(parseAse(bytes, { encoding: 'euc-kr' })).toMatchObject({ nodes: [{ name: '한글' }], warnings: [] });
    expect(parseAse(bytes)).toMatchObject({ nodes: [{ name: 'ÇÑ±Û' }], warnings: [{ code: 'ENCODING', line: 9 }] });
  });

  test('windows-1252 has letters where Latin-1 has control characters', () => {
    const bytes = Buffer.from(file(helper('\x8aest \x80 \x9cuf')), 'latin1');
    for (const encoding of [undefined, 'windows-1252'])
      expect(parseAse(bytes, { encoding }).nodes[0].name).toBe('Šest € œuf');
  });

  test('names keep inner quotes and a last backslash', () => {
    expect(parseAse(file(helper('12" pipe'), helper('a\\'))).nodes.map(({ name }) => name)).toEqual([
      '12" pipe',
      'a\\',
    ]);
  });
});

describe('what can be mended loads, with the line', () => {
  const sound = file(object('a', {}, mesh()), object('b', {}, mesh()));
  test.each([
    ['BAD_NUMBER', '0.0 0.0 0.0', '1.#QNAN -1.#IND nan', '1.#QNAN'],
    ['BAD_NUMBER', '0.0 0.0 0.0', '1e999 0 0', '1e999'],
    ['MISSING_VALUE', '2.5 0.0 0.0', '2.5', '2.5'],
    ['WRONG_COUNT', '*MESH_FACE_LIST', '*MESH_NUMFACES 2147483647\n*MESH_FACE_LIST', '*MESH_NUMFACES'],
    ['BAD_INDEX', 'C: 2', 'C: 2\n*MESH_FACE 1 A: 0 B: 1 C: 4294967298', '*MESH_FACE 1'],
    ['BAD_INDEX', '*MESH_VERTEX 2', '*MESH_VERTEX 2000000000', '*MESH_VERTEX_LIST'],
    ['BAD_INDEX', '*MESH {', '*MATERIAL_REF 7\n*MESH {', '*MATERIAL_REF'],
    ['SINGULAR_MATRIX', '*TM_ROW2 0 0 1', '*TM_ROW2 0 0 0', '*NODE_TM'],
    ['UNBALANCED', '3.25 0.0\n}', '3.25 0.0', '*MESH_VERTEX_LIST'],
    ['UNBALANCED', '*MESH {', '*MESH', '*MESH\n'],
    ['UNBALANCED', '*GEOMOBJECT', '*ENDLESS {\n*GEOMOBJECT', '*ENDLESS'],
    ['UNCLOSED_STRING', '"b"', '"b', '"b'],
  ])('%s: %s becomes %s', (code, from, to, marker) => {
    const text = sound.replace(from, to);
    for (const lineEnd of ['\n', '\r\n', '\r', '\r\r\n']) {
      const scene = parseAse(text.replaceAll('\n', lineEnd));
      const line = lineOf(text, marker);
      expect(scene.warnings[0]).toEqual({ code, line, message: expect.stringContaining(`Line ${line}: `) });
      expectClose(fileCorners(scene), fileCorners(parseAse(sound)));
    }
  });

  test('rows that count from 1, or come out of order, go by their numbers', () => {
    const vertices = block(
      'MESH_VERTEX_LIST',
      [2, 0, 1].map((i) => `*MESH_VERTEX ${i + 1} ${TRIANGLE[i]}`),
    );
    const scene = parseAse(
      file(object('a', {}, block('MESH', vertices, block('MESH_FACE_LIST', '*MESH_FACE 1 A: 1 B: 2 C: 3')))),
    );
    expectClose(fileCorners(scene), [0, 0, 0, 2.5, 0, 0, 0, 3.25, 0]);
  });

  test('a UV that is not there becomes zero and costs no triangle', () => {
    const scene = parseAse(file(object('a', {}, mesh(undefined, undefined, uvs(['1 1 0'], ['0 9 0'])))));
    expect([[...scene.nodes[0].mesh.uvs[0].values], codes(scene)]).toEqual([[1, 1, 0, 0, 1, 1], ['BAD_INDEX']]);
  });

  test('sub-materials that are left open stay siblings', () => {
    const scene = parseAse(file(materials(['*SUBMATERIAL 0 {', '*SUBMATERIAL 1 {']), helper('a')));
    expect(scene.materials[0].subMaterials.length).toBe(2);
  });

  test('a file that is cut short keeps its whole faces, but not one whose last number may be cut', () => {
    const scene = parseAse(sound.slice(0, sound.lastIndexOf('C: 2') + 4));
    expect([fileCorners(scene).length, codes(scene)]).toEqual([3, ['BAD_INDEX', 'TRUNCATED']]);
  });

  test('a fault that repeats is counted, not listed', () => {
    const { warnings } = parseAse(file(object('a', {}, mesh(Array(1000).fill('1.#IND 0 0')))));
    expect(warnings.length).toBe(11);
    expect(warnings[10].message).toContain('989 more');
  });
});

describe('the rest is refused', () => {
  test.each([
    ['WRONG_FORMAT', /Aseprite/, Buffer.from([0x80, 1, 0, 0, 0xe0, 0xa5, 1, 0])],
    ['WRONG_FORMAT', /Adobe Swatch/, Buffer.from('ASEF\0\x01\0\0')],
    ['WRONG_FORMAT', /parseX/, 'xof 0303txt 0032'],
    ['WRONG_FORMAT', /web page/, '<!DOCTYPE html><title>404</title>'],
    ['WRONG_FORMAT', /name of a file/, 'models/doll.ase'],
    ['WRONG_FORMAT', /empty/, ''],
    ['WRONG_FORMAT', /an OBJ file/, 'v 0 0 0'],
    ['WRONG_FORMAT', /Line 1: This is not an ASE/, 'Dear reader\n1 * 2 {'],
    ['TRUNCATED', /Line 10: /, file('*GEOMOBJECT {\n*MESH {\n*MESH_VERTEX_LIST {')],
    ['LIMIT_EXCEEDED', /Line \d+: .*nesting/, HEADER + '*GROUP "g" {\n'.repeat(LIMITS.nesting + 1)],
    ['LIMIT_EXCEEDED', /nesting/, HEADER + '{'.repeat(100_000)],
    [
      'LIMIT_EXCEEDED',
      /hierarchyDepth/,
      file(...Array.from({ length: LIMITS.hierarchyDepth + 1 }, (_, i) => helper(`n${i}`, { parent: `n${i - 1}` }))),
    ],
    ['BAD_ARGUMENT', /content/, undefined],
  ])('%s %s', (code, message, content) => {
    expect(errorOf(() => parseAse(content))).toMatchObject({
      name: 'EngineError',
      code,
      message: expect.stringMatching(message),
    });
  });

  test('a file past the size limit, and wrong options', () => {
    expect(errorOf(() => parseAse(new ArrayBuffer(LIMITS.bytes + 1))).code).toBe('LIMIT_EXCEEDED');
    for (const options of [{ scale: 0 }, { scale: NaN }, { encoding: 'klingon' }])
      expect(errorOf(() => parseAse(HEADER, options)).code).toBe('BAD_ARGUMENT');
  });

  test('a huge declared count allocates nothing', () => {
    const text = file(object('a', {}, mesh().replace('{', '{ *MESH_NUMVERTEX 2000000000 *MESH_NUMFACES 2000000000')));
    const before = process.memoryUsage().arrayBuffers;
    expect(codes(parseAse(text))).toEqual(['WRONG_COUNT', 'WRONG_COUNT']);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
  });
});
