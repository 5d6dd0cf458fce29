import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readLevel } from '@engine/math/levels';
import { readLevelFromDisk } from '@engine/math/node';
import { expectClose, withCode } from './arbitraries';
import { corners, createGltfFiles, png, toBytes, toFiles } from './level-samples';

const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl brick\nf 1/1 2/2 3/3\n';
const objFiles = (material = 'map_Kd maps\\Old brick.png') => ({
  'level.obj': `mtllib my level.mtl\n${TRIANGLE}`,
  'my level.mtl': `newmtl brick\n${material}`,
  'maps/Old brick.png': png(),
});
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const toZip = (files, level = 6) =>
  zipSync(Object.fromEntries(toFiles(files).map(({ name, bytes }) => [name, bytes])), { level });

const scratch = mkdtempSync(join(tmpdir(), 'levels-'));
function toDisk(files): string {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const { name, bytes } of toFiles(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

let served = {};
let requests: string[] = [];
const server = createServer((request, response) => {
  requests.push(request.url);
  const content = served[decodeURIComponent(request.url.slice(1).split('?')[0])];
  if (content === null) return void response.write('v');
  response.writeHead(content ? 200 : 404).end(content);
});
function toUrl(files, path: string): URL {
  [served, requests] = [files, []];
  return new URL(path, `http://127.0.0.1:${server.address().port}`);
}

beforeAll(() => new Promise((resolve) => server.listen(0, '127.0.0.1', resolve)));
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

const WAYS = {
  'a list': (files) => readLevel(toFiles(files)),
  'files dropped without their folders': (files) =>
    readLevel(toFiles(files).map(({ name, bytes }) => new File([bytes], name.split('/').pop()))),
  'a folder in the wrong case': (files) =>
    readLevel(toFiles(under('a/b', files)).map(({ name, bytes }) => ({ name: name.toUpperCase(), bytes }))),
  'a zip from a Mac': (files) => readLevel(toZip({ '__MACOSX/._level.glb': 'x', ...under('castle', files) })),
  'a dropped zip': (files) => readLevel([new File([toZip(files)], 'a.zip')], { name: 'a.zip' }),
  'a URL': (files, main) => readLevel(toUrl(under('my levels', files), `my levels/${main}?v=2`)),
  'a zip at a URL': (files) => readLevel(toUrl({ 'a.zip': toZip(files) }, 'a.zip')),
  'a file on disk': (files, main) => readLevelFromDisk(join(toDisk(files), main)),
  'a file on disk in the wrong case': (files, main) =>
    readLevelFromDisk(
      join(
        toDisk(Object.fromEntries(Object.entries(files).map(([path, content]) => [path.toUpperCase(), content]))),
        main.toUpperCase(),
      ),
    ),
  'a folder on disk': (files) => readLevelFromDisk(toDisk(under('inner', files))),
  'a zip on disk': (files) => readLevelFromDisk(join(toDisk({ 'a.zip': toZip(files) }), 'a.zip')),
};

test.each(Object.entries(WAYS))('a level and its side files are read from %s', async (_, read) => {
  for (const [files, main] of [
    [await createGltfFiles(), 'level.gltf'],
    [objFiles(), 'level.obj'],
  ]) {
    const { name, meshes, warnings } = await read(files, main);
    const { bytes, mimeType } = meshes[0].material.texture;
    expect([corners(meshes), [...bytes], mimeType, warnings]).toEqual([
      [0, 0, 0, 1, 0, 0, 0, 1, 0],
      [...png()],
      'image/png',
      [],
    ]);
    expect(name.toLowerCase()).toContain(main);
  }
});

describe('a file may name only what lies with it', () => {
  const OUTSIDE = [
    '../other.png',
    '..\\other.png',
    '%2e%2e/other.png',
    'maps/..%2f..%2fother.png',
    '%252e%252e/other.png',
    '/other.png',
  ];
  const filesNaming = (name) => ({ ...under('level', objFiles(`map_Kd ${name}`)), 'other.png': png(9) });
  const expectLeftOut = ({ meshes, warnings }) =>
    expect([meshes[0].material.texture, warnings]).toEqual([undefined, [expect.stringContaining('does not lie with')]]);

  test('on disk', async () => {
    const elsewhere = toDisk({ 'other.png': png(9) });
    for (const name of [
      ...OUTSIDE,
      join(elsewhere, 'other.png'),
      `file://${elsewhere}/other.png`,
      'link.png',
      'links/other.png',
    ]) {
      const folder = join(toDisk(filesNaming(name)), 'level');
      symlinkSync(join(elsewhere, 'other.png'), join(folder, 'link.png'));
      symlinkSync(elsewhere, join(folder, 'links'));
      expectLeftOut(await readLevelFromDisk(join(folder, 'level.obj')));
      expectLeftOut(await readLevelFromDisk(folder));
    }
  });

  test('on a server', async () => {
    const absolute = toUrl({}, 'other.png').href;
    for (const name of [...OUTSIDE, absolute, absolute.replace('http:', '')]) {
      expectLeftOut(await readLevel(toUrl(filesNaming(name), 'level/level.obj')));
      expect(requests.filter((path) => !path.startsWith('/level/'))).toEqual([]);
    }
  });

  test('unless a wider root is given', async () => {
    const files = filesNaming('../other.png');
    const [folder, root] = [toDisk(files), toUrl(files, '/')];
    for (const { meshes } of [
      await readLevelFromDisk(join(folder, 'level/level.obj'), { root: folder }),
      await readLevel(new URL('level/level.obj', root), { root }),
    ]) {
      expect([...meshes[0].material.texture.bytes]).toEqual([...png(9)]);
    }
  });
});

test('of several levels the named one is read, or else the topmost, and the others are mentioned', async () => {
  const files = toFiles({ 'props/a.obj': TRIANGLE, 'z.obj': TRIANGLE });
  expect(await readLevel(files)).toMatchObject({ name: 'z.obj', warnings: [expect.stringContaining('props/a.obj')] });
  expect(await readLevel(files, { name: 'a.obj' })).toMatchObject({ name: 'props/a.obj' });
});

test('an image is taken from another folder only where its name is unique', async () => {
  const files = { ...objFiles('map_Kd C:\\art\\b.png'), 'one/b.png': png(1) };
  expect(await readLevel(toFiles(files))).toMatchObject({
    meshes: [{ material: { texture: { bytes: png(1) } } }],
    warnings: [expect.stringContaining('one/b.png')],
  });
  expect((await readLevel(toFiles({ ...files, 'two/b.png': png(2) }))).meshes[0].material.texture).toBeUndefined();
});

test('a web page in place of an image is left out, and images can be skipped', async () => {
  const files = { ...objFiles(), 'maps/Old brick.png': '<!doctype html>' };
  expect((await readLevel(toUrl(files, 'level.obj'))).warnings).toEqual([
    expect.stringContaining('not a known kind of image'),
  ]);
  expect((await readLevel(toUrl(files, 'level.obj'), { textures: false })).warnings).toEqual([]);
  expect(requests).toHaveLength(2);
});

test('readModel is given the formats of the model loader, and finds their images', async () => {
  const files = { 'a.ase': '*3DSMAX_ASCIIEXPORT 200', 'b.png': png(3) };
  const readModel = async ({ format, readTexture }) => {
    const [mesh] = (await readLevel(TRIANGLE)).meshes;
    return { meshes: [{ ...mesh, material: { texture: await readTexture('D:\\B.PNG') } }], warnings: [format] };
  };
  expect(await readLevel(toZip(files), { readModel })).toMatchObject({
    meshes: [{ material: { texture: { bytes: png(3) } } }],
    warnings: ['ase'],
  });
  await expect(readLevel(files['a.ase'])).rejects.toThrow(withCode('LEVEL_UNKNOWN_FORMAT', 'ase-loader'));
});

test.each(
  Object.entries({
    'LEVEL_UNKNOWN_FORMAT a.png': () => readLevel(toZip({ 'a.png': png(), 'b.png': png() })),
    'LEVEL_UNKNOWN_FORMAT no files': () => readLevel([]),
    'LEVEL_UNKNOWN_FORMAT bytes': () => readLevel(undefined),
    'LEVEL_DAMAGED zip': () => readLevel(toZip(objFiles()).slice(0, 200)),
    'LEVEL_DAMAGED unpacked': () =>
      readLevel(Buffer.from(Buffer.from(toZip(objFiles(), 0)).toString('latin1').replace('v 1', 'v 7'), 'latin1')),
    'LEVEL_DAMAGED shape.bin': async () => readLevel(toFiles({ ...(await createGltfFiles()), 'shape.bin': 'short' })),
    'LEVEL_TOO_LARGE maxBytes': () => readLevel(toZip({ 'a.obj': TRIANGLE + ' '.repeat(1e5) }), { maxBytes: 1e4 }),
    'LEVEL_TOO_LARGE limit': () =>
      readLevel(toUrl({ ...objFiles(), 'maps/Old brick.png': new Uint8Array(1e5) }, 'level.obj'), { maxBytes: 1e4 }),
    'UNREADABLE_FILE 404': () => readLevel(toUrl({}, 'level.obj')),
    'NO_SUCH_FILE nowhere.obj': () => readLevelFromDisk(join(scratch, 'nowhere.obj')),
    'BAD_OPTION maxTriangles': () => readLevel(TRIANGLE, { maxTriangles: NaN }),
  }),
)('%s', async (title, read) => {
  const [code, ...words] = title.split(' ');
  await expect(read()).rejects.toThrow(withCode(code, words.join(' ')));
});

test('a zip entry that is longer than it says is refused', async () => {
  const zip = Buffer.from(toZip({ 'a.obj': TRIANGLE + ' '.repeat(1e6) }));
  for (const sizeAt of [22, zip.indexOf('PK\x01\x02') + 24]) zip.writeUInt32LE(100, sizeAt);
  await expect(readLevel(zip)).rejects.toThrow(withCode('LEVEL_DAMAGED'));
});

test('a download that stalls can be stopped', async () => {
  const reading = readLevel(toUrl({ 'a.obj': null }, 'a.obj'), { signal: AbortSignal.timeout(50) });
  await expect(reading).rejects.toMatchObject({ name: 'TimeoutError' });
});

describe('MTL', () => {
  const read = (material) => readLevel(toFiles(objFiles(material)));

  test.each([
    ['Kd 1 0,5 0', { color: [1, expect.closeTo(0.214, 3), 0], opacity: 1, seeThrough: false }],
    ['d 0.25\nTr 0.1', { opacity: 0.25, seeThrough: true }],
    ['Tr 0.25', { opacity: 0.75, seeThrough: true }],
    ['illum 7', { seeThrough: true }],
    ['map_d a.png', { seeThrough: true, alphaCutoff: 0.5 }],
    ['Kd 0 0 0\nMAP_KD -clamp on "maps/Old brick.png"', { color: [1, 1, 1], texture: { wrap: ['clamp', 'clamp'] } }],
  ])('%j', async (statements, material) => {
    expect(await read(statements)).toMatchObject({ meshes: [{ material }], warnings: [] });
  });

  test("a map's scale and offset go into the UVs", async () => {
    const { meshes, warnings } = await read('map_Kd -s 4 2 1 -o -0.5 -bm 1 maps/Old brick.png');
    expect([[...meshes[0].uvs], warnings]).toEqual([[-0.5, 0, 3.5, 0, -0.5, 2], []]);
  });

  test('a library that was renamed with its model is found, in any encoding', async () => {
    const files = {
      'b.obj': `mtllib a.mtl\n${TRIANGLE.replace('brick', 'Tür')}`,
      'b.mtl': Buffer.from('newmtl Tür\r\nd 0.5', 'latin1'),
    };
    expect((await readLevel(toFiles(files))).meshes[0].material.opacity).toBe(0.5);
  });

  test('names that differ only after a # are different materials', async () => {
    const files = {
      'a.obj': `mtllib a.mtl\n${TRIANGLE.replace('brick', 'Material #1')}usemtl Material #2 # glass\nf 1 2 3`,
      'a.mtl': 'newmtl Material #1\nd 1\nnewmtl Material #2\nd 0.5 #half',
    };
    expect((await readLevel(toFiles(files))).meshes.map(({ material }) => material.opacity)).toEqual([1, 0.5]);
  });

  test('what is missing or not understood is named', async () => {
    expect((await readLevel(`mtllib a.mtl\ncurv 1\nl 1 2\n${TRIANGLE}`)).warnings.join()).toMatch(
      /lines.*curv.*a\.mtl/,
    );
    expect((await read('Kd spectral a.rfl')).warnings.join()).toContain('"kd"');
    expect((await readLevel(toFiles({ ...objFiles(), 'my level.mtl': 'newmtl other' }))).warnings.join()).toContain(
      'brick',
    );
  });
});

test.each([1, 255])("an OBJ's vertex colours may run up to %i", async (full) => {
  const { meshes } = await readLevel(
    toBytes(`v 0 0 0 ${full} 0 0\nv 1 0 0 0 ${full / 2} 0\nv 0 1 0 0 0 ${full}\nf 1 2 3`),
  );
  expectClose(meshes[0].colors, [1, 0, 0, 1, 0, 0.214, 0, 1, 0, 0, 1, 1], 1e-3);
});
