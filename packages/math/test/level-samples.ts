import { Document, Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { meshToPolygons } from '@engine/math';
import { mergeMeshes } from '@engine/math/levels';

/** Enough of a PNG to be taken for one. The last byte tells two apart. */
export const png = (id = 0) => Uint8Array.of(0x89, 0x50, 0x4e, 0x47, id);
export const toBytes = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);
export const toFiles = (files) => Object.entries(files).map(([name, content]) => ({ name, bytes: toBytes(content) }));
export const corners = (meshes) => meshToPolygons(mergeMeshes(meshes)).flatMap(({ positions }) => positions);
export const createIo = () =>
  new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);

/** One textured triangle, and its parts for a test to change. */
export function createTriangle() {
  const document = new Document();
  const buffer = document.createBuffer().setURI('shape.bin');
  const accessor = (type, array) =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(Array.isArray(array) ? Float32Array.from(array) : array);
  const texture = document.createTexture().setImage(png()).setMimeType('image/png').setURI('maps/Old%20brick.png');
  const material = document.createMaterial('brick').setBaseColorTexture(texture);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]))
    .setAttribute('NORMAL', accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1]))
    .setAttribute('TEXCOORD_0', accessor('VEC2', [0, 0, 1, 0, 0, 1]))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2)))
    .setMaterial(material);
  const mesh = document.createMesh().addPrimitive(primitive);
  const node = document.createNode('wall').setMesh(mesh);
  const scene = document.createScene().addChild(node);
  return { document, accessor, texture, material, primitive, mesh, node, scene };
}

/** That triangle as a .gltf with two side files, by path. */
export async function createGltfFiles(edit = (json) => json) {
  const { json, resources } = await createIo().writeJSON(createTriangle().document);
  edit(json);
  return { 'level.gltf': JSON.stringify(json), 'shape.bin': resources['shape.bin'], 'maps/Old brick.png': png() };
}
