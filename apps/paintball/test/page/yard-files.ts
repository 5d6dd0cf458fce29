import { Document, NodeIO } from '@gltf-transform/core';
import jpeg from 'jpeg-js';
import { assemble } from '../../src/sim/arena/arena';
import { Modeller } from '../../src/sim/arena/modeller';

/** A walled yard of 30 by 20 m, with some cover. */
function modelYard() {
  const model = new Modeller();
  model.box('', 0, 0, 30, 20, -0.5, 0);
  for (const side of [-1, 1]) {
    model.box('', side * 14.75, 0, 0.5, 20, 0, 3);
    model.box('', 0, side * 9.75, 29, 0.5, 0, 3);
    model.box('', side * 5, side * 2, 0.5, 6, 0, 2.5);
  }
  return assemble(model.parts()).mesh;
}

const { positions, indices } = modelYard();
const triples = (values: ArrayLike<number>) =>
  Array.from({ length: values.length / 3 }, (_, i) => [values[i * 3], values[i * 3 + 1], values[i * 3 + 2]]);
const centimetresZUp = triples(positions).map(([x, y, z]) => [x * 100, -z * 100, y * 100]);

export const OBJ = [
  ...centimetresZUp.map((corner) => `v ${corner.join(' ')}`),
  ...triples(indices).map((face) => `f ${face.map((index) => index + 1).join(' ')}`),
].join('\r\n');

export const ASE = `*3DSMAX_ASCIIEXPORT 200
*GEOMOBJECT {
*NODE_NAME "yard"
*MESH {
*MESH_NUMVERTEX ${centimetresZUp.length}
*MESH_NUMFACES ${indices.length / 3}
*MESH_VERTEX_LIST {
${centimetresZUp.map((corner, i) => `*MESH_VERTEX ${i} ${corner.join(' ')}`).join('\n')}
}
*MESH_FACE_LIST {
${triples(indices)
  .map(([a, b, c], i) => `*MESH_FACE ${i}: A: ${a} B: ${b} C: ${c}`)
  .join('\n')}
}
}
}`;

/** Red at the top left, green at the top right, and blue below. */
function drawImage() {
  const data = Buffer.alloc(64 * 32 * 4, 20);
  for (let i = 0; i < 64 * 32; i++) data[4 * i + (i >= 64 * 16 ? 2 : i % 64 < 32 ? 0 : 1)] = 230;
  return jpeg.encode({ data, width: 64, height: 32 }, 90).data;
}

/** The floor wears one copy of that image, with its top toward -Z. The walls are cyan, but the last has a damaged image. */
export function writeGlb() {
  const file = new Document();
  const buffer = file.createBuffer();
  const uvs = Float32Array.from(triples(positions).flatMap(([x, , z]) => [x / 30 + 0.5, z / 20 + 0.5]));
  const wearing = (image: Uint8Array) =>
    file.createMaterial().setBaseColorTexture(file.createTexture().setImage(image).setMimeType('image/jpeg'));
  const mesh = file.createMesh();
  for (const [start, end, material] of [
    [0, 36, wearing(drawImage())],
    [36, -36, file.createMaterial().setBaseColorFactor([0.02, 0.6, 0.6, 1])],
    [-36, undefined, wearing(new Uint8Array(16))],
  ] as const) {
    mesh.addPrimitive(
      file
        .createPrimitive()
        .setAttribute('POSITION', file.createAccessor('', buffer).setType('VEC3').setArray(positions))
        .setAttribute('TEXCOORD_0', file.createAccessor('', buffer).setType('VEC2').setArray(uvs))
        .setIndices(file.createAccessor('', buffer).setArray(indices.slice(start, end)))
        .setMaterial(material),
    );
  }
  file.createScene().addChild(file.createNode().setMesh(mesh));
  return new NodeIO().writeBinary(file);
}
