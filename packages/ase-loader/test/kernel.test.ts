import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseAse } from '@engine/ase-loader';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { WORKLOADS } from '../bench/workloads';
import { animation, block, EVERYTHING, file, helper, materials, mesh, object } from './support/ase';
import { lowerKeywords, positions, rotations, rows, uvs } from './support/ase';
import { mutate } from './support/mutate';

/** How many meshes and tracks the kernel has finished. Were it to decline them all, the two paths would agree for nothing. */
const taken = vi.hoisted(() => {
  const counts = { buildMesh: 0, readSamples: 0, readTransform: 0 };
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module, imports) {
    const { exports } = new Instance(module, imports);
    const counting =
      (name) =>
      (...values) => {
        const result = exports[name](...values);
        if (result !== 0) counts[name]++;
        return result;
      };
    return {
      exports: { ...exports, ...Object.fromEntries(Object.keys(counts).map((name) => [name, counting(name)])) },
    };
  });
  return counts;
});
beforeEach(() => void Object.assign(taken, { buildMesh: 0, readSamples: 0, readTransform: 0 }));

const expectAgreement = (text, options = {}) =>
  expect(parseAse(text, options)).toEqual(parseAse(lowerKeywords(text), options));

const decimal = fc.integer({ min: -20_000, max: 20_000 }).map((value) => (value / 10_000).toFixed(4));
const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const words = (count) => list(decimal, count).map((parts) => parts.join(' '));
const corners = list(fc.nat(4), 3);
const FACES = 8;

test('random meshes come out as JavaScript builds them', () => {
  const face = fc.record({
    vertices: corners,
    groups: fc.subarray([1, 2, 3, 32]),
    material: fc.nat(2),
    turn: fc.nat(2),
    normals: list(fc.oneof(fc.constant('0 0 1'), words(3)), 3),
  });
  const attribute = fc.option(fc.record({ values: list(words(3), 5), faces: list(corners, FACES) }));
  const model = fc.record({
    matrix: list(words(3), 4),
    points: list(words(3), 5),
    faces: list(face, FACES),
    hasNormals: fc.boolean(),
    uv: attribute,
    color: attribute,
    scale: fc.constantFrom(1, 0.0254),
  });
  const multi = materials([0, 1].map((i) => block(`SUBMATERIAL ${i}`, `*MATERIAL_NAME "m${i}"`)));
  const joined = ({ faces }) => faces.map((row) => row.join(' '));
  fc.assert(
    fc.property(model, ({ matrix, points, faces, hasNormals, uv, color, scale }) => {
      const faceRows = faces.map(
        ({ vertices: [a, b, c], groups, material }) =>
          `A: ${a} B: ${b} C: ${c} *MESH_SMOOTHING ${groups} *MESH_MTLID ${material}`,
      );
      const normalRows = faces.flatMap(({ vertices, turn, normals }, i) => [
        `*MESH_FACENORMAL ${i} 0 0 1`,
        ...normals.map((normal, k) => `*MESH_VERTEXNORMAL ${vertices[(k + turn) % 3]} ${normal}`),
      ]);
      const parts = [
        uv ? uvs(uv.values, joined(uv)) : [],
        color ? block('MESH_CVERTLIST', rows('MESH_VERTCOL', color.values)) : [],
        color ? block('MESH_CFACELIST', rows('MESH_CFACE', joined(color))) : [],
        hasNormals ? block('MESH_NORMALS', normalRows) : [],
      ];
      const text = file(multi, object('a', { matrix }, mesh(points, faceRows, ...parts), '*MATERIAL_REF 0'));
      expectAgreement(text, { scale });
    }),
    { seed: 5, numRuns: 300 },
  );
  expect(taken.buildMesh).toBeGreaterThan(280);
});

test('random samples come out as JavaScript builds them, whatever the exporter, parent and spacing', () => {
  const model = fc.record({
    exporter: fc.constantFrom('AsciiExport Version 2.00', 'Ascii Scene Exporter v2.90', 'other'),
    kind: fc.constantFrom('HELPEROBJECT', 'CAMERAOBJECT'),
    first: fc.constantFrom(0, 0, -160, 320),
    steps: list(fc.constantFrom(160, 160, 480, 0, -160, 0.5), 2),
    keys: fc.array(words(4), { minLength: 1, maxLength: 6 }),
    scale: fc.constantFrom(1, 0.0254),
  });
  fc.assert(
    fc.property(model, ({ exporter, kind, first, steps, keys, scale }) => {
      const [moves, turns] = steps.map((step) => keys.map((key, i) => `${first + i * step} ${key}`));
      const child = helper('child', { parent: 'parent' }, animation(positions(...moves), rotations(...turns)));
      expectAgreement(file(object('parent', { kind }), child, `*COMMENT "${exporter}"`), { scale });
    }),
    { seed: 5, numRuns: 300 },
  );
  expect(taken.readSamples).toBeGreaterThan(200);
});

test.each(Object.entries(WORKLOADS))(
  'the kernel takes all of a benchmark file, across many windows: %s',
  (_, workload) => {
    const text = [...workload(400_000)].join('\r\n');
    expectAgreement(text);
    const count = (pattern) => text.match(pattern)?.length ?? 0;
    expect(taken).toEqual({
      buildMesh: count(/\*MESH \{/g),
      readSamples: count(/_TRACK \{/g),
      readTransform: count(/_TM \{/g),
    });
  },
);

test.runIf(hasCorpus())(
  'real files come out as JavaScript builds them, and the kernel takes most of their meshes',
  () => {
    const { files } = JSON.parse(readFileSync(corpusPath('models/expected.json'), 'utf8'));
    let meshes = 0;
    for (const path of Object.keys(files).filter((name) => name.startsWith('ase/') && !name.includes('UTF16'))) {
      const text = readFileSync(corpusPath('models', path), 'latin1');
      const [ours, plain] = [text, lowerKeywords(text)].map((source) => parseAse(source));
      expect(isDeepStrictEqual(ours, plain), path).toBe(true);
      meshes += ours.nodes.filter((node) => node.mesh).length;
    }
    expect(taken.buildMesh / meshes).toBeGreaterThan(0.75);
  },
);

test('without WebAssembly the result is the same', () => {
  const script = `console.log(typeof WebAssembly, JSON.stringify(require('./dist/index.cjs').parseAse(fs.readFileSync(0))))`;
  const options = { input: EVERYTHING, cwd: new URL('..', import.meta.url), encoding: 'utf8' };
  const printed = execFileSync(process.execPath, ['-e', `delete globalThis.WebAssembly; ${script}`], options);
  expect(printed).toBe(`undefined ${JSON.stringify(parseAse(EVERYTHING))}\n`);
});

test('every spelling of a number, however it is spaced, has the value that JavaScript gives it', () => {
  const plain = fc.stringMatching(/^-?\d{1,6}(\.\d{1,7})?$/);
  const spelling = fc.oneof({ arbitrary: plain, weight: 9 }, fc.stringMatching(/^-?\d{1,9}(\.\d{0,10})?(e-?\d)?$/));
  // Rows of numbers with four decimals take a shortcut.
  const usual = fc.oneof(
    { arbitrary: fc.stringMatching(/^-?\d{1,6}\.\d{4}$/), weight: 20 },
    fc.stringMatching(/^-?\d{7,12}\.\d{4}$/),
    spelling,
  );
  const gap = fc.oneof(
    { arbitrary: fc.constantFrom(' ', '\t', ' \t '), weight: 4 },
    fc.nat(70).map((n) => ' '.repeat(n + 1)),
  );
  fc.assert(
    fc.property(fc.oneof(list(spelling, 9), list(usual, 9)), list(gap, 9), (spellings, gaps) => {
      const spaced = [0, 3, 6].map((at) => [0, 1, 2].map((k) => gaps[at + k] + spellings[at + k]).join(''));
      const moves = animation(positions(...spaced.map((row, i) => `${i * 160}${row}`)));
      const { nodes, timeline } = parseAse(file(object('a', {}, mesh(undefined, undefined, uvs(spaced)), moves)));
      const [u, v, w] = [0, 1, 2].map((k) =>
        spellings.filter((_, i) => i % 3 === k).map((word) => Math.fround(Number(word))),
      );
      expect([...timeline.tracks[0].values]).toEqual(u.flatMap((_, i) => [u[i], w[i], -v[i]]));
      expect([...nodes[0].mesh.uvs[0].values]).toEqual(u.flatMap((_, i) => [u[i], v[i]]));
    }),
    { seed: 5, numRuns: 400 },
  );
  expect(Math.min(taken.buildMesh, taken.readSamples)).toBeGreaterThan(100);
});

test('damaged files give the same scene and warnings, or the same error', () => {
  const outcome = (text) => {
    try {
      return parseAse(Buffer.from(text, 'latin1'));
    } catch (error) {
      return error.message;
    }
  };
  // Damage can move a keyword into a name, so only the case that was changed is left out of the comparison.
  const spelt = (text) =>
    JSON.stringify(outcome(text), (_, value) => (typeof value === 'string' ? value.toLowerCase() : value));
  for (let seed = 0; seed < 200; seed++) {
    const text = mutate(Buffer.from(EVERYTHING), seed).toString('latin1');
    expect(spelt(text), `seed ${seed}`).toBe(spelt(lowerKeywords(text)));
  }
});

test('progress is told within one large mesh, where the callback may parse another file or stop the work', () => {
  const text = [...WORKLOADS['One mesh with normals'](5_000_000)].join('\r\n');
  const { positions: expected } = parseAse(text).nodes[0].mesh;
  const fractions = [];
  const onProgress = (fraction) => {
    fractions.push(fraction);
    parseAse(EVERYTHING);
  };
  const { positions: found } = parseAse(text, { onProgress }).nodes[0].mesh;
  expect(Buffer.from(found.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
  expect(fractions[0]).toBeLessThan(0.75);

  const stopper = new AbortController();
  const options = { signal: stopper.signal, onProgress: () => stopper.abort(new Error('enough')) };
  expect(() => parseAse(text, options)).toThrow('enough');
  expectAgreement(EVERYTHING);
});
