// The WebAssembly kernel takes only keywords in capitals, so a file in lower case shows what JavaScript alone makes of it.
import { parseAse } from '@engine/ase-loader';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WORKLOADS } from '../bench/workloads';
import { animation, block, EVERYTHING, file, helper, materials, mesh, object } from './support/ase';
import { positions, rotations, rows, uvs } from './support/ase';
import { mutate } from './support/mutate';

const lowerKeywords = (text) => text.replace(/\*[A-Z3]\w+/g, (keyword) => keyword.toLowerCase());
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
