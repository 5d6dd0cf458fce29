import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { EngineError } from '../engine-error';

const BINARY_CHUNK = 0x004e4942;
const PACKED_GEOMETRY = /draco|meshopt/;

/** Splits a GLB into its JSON and its buffer. glTF-Transform's own way refuses a file whose images lie outside it. */
export function splitGlb(bytes: Uint8Array): { json: GLTF.IGLTF; buffer?: Uint8Array<ArrayBuffer> } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 20 || bytes.length < view.getUint32(8, true)) {
    throw new EngineError('LEVEL_DAMAGED', `It is a GLB that ends early, after ${bytes.length} bytes. Copy it again.`);
  }
  if (view.getUint32(4, true) !== 2) {
    throw new EngineError('LEVEL_UNSUPPORTED', `It is glTF version ${view.getUint32(4, true)}. Export it as glTF 2.`);
  }
  const jsonEnd = 20 + view.getUint32(12, true);
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(20, jsonEnd)).replace(/\0/g, ' '));
  if (jsonEnd + 8 > bytes.length || view.getUint32(jsonEnd + 4, true) !== BINARY_CHUNK) return { json };
  // A copy, so that the buffer starts aligned.
  return { json, buffer: new Uint8Array(bytes.subarray(jsonEnd + 8, jsonEnd + 8 + view.getUint32(jsonEnd, true))) };
}

/** Makes the document readable with no other file and no extension, or says why it is not. */
export function makeSelfContained(
  json: GLTF.IGLTF,
  resources: JSONDocument['resources'],
  warnings: string[],
): JSONDocument {
  const isOutside = (uri?: string): boolean => uri !== undefined && !uri.startsWith('data:');
  const packed = json.extensionsRequired?.find((name) => PACKED_GEOMETRY.test(name));
  if (packed) {
    throw new EngineError(
      'LEVEL_UNSUPPORTED',
      `Its geometry is compressed with ${packed}. Export it without compression.`,
    );
  }
  const outside = json.buffers?.find(({ uri }) => isOutside(uri));
  if (outside) {
    throw new EngineError(
      'LEVEL_UNSUPPORTED',
      `Its geometry is in another file, "${outside.uri}". Export it as one .glb.`,
    );
  }
  for (const image of json.images ?? []) {
    if (!isOutside(image.uri)) continue;
    warnings.push(`The image "${image.uri}" is in another file, and was left out.`);
    image.uri = 'data:image/png;base64,';
  }
  if (json.extensionsUsed?.includes('EXT_mesh_gpu_instancing')) {
    warnings.push('GPU instances were left out: each instanced mesh appears once. Export it without instancing.');
  }
  // The other extensions change looks, not shape; quantised attributes are read as they are.
  return { json: { ...json, extensionsUsed: [], extensionsRequired: [] }, resources };
}

/** Accessors without data cost nothing to declare, so their sizes are checked before any is allocated. */
export function checkDeclaredSizes({ accessors = [] }: GLTF.IGLTF, maxElements: number): void {
  const unbacked = accessors.reduce(
    (sum, { bufferView, count }) => sum + (bufferView === undefined ? Math.abs(count) : 0),
    0,
  );
  if (unbacked <= maxElements && accessors.every(({ count }) => count <= maxElements)) return;
  throw new EngineError(
    'LEVEL_TOO_LARGE',
    `It declares over ${maxElements} vertices. Simplify it, or raise maxTriangles.`,
  );
}
