import type { GLTF } from '@gltf-transform/core';
import { EngineError } from '../../engine-error';
import { readText } from '../files/text';

const BINARY_CHUNK = 0x004e4942;

/** Gives the JSON of a GLB's bytes or a glTF's text, and the GLB's own buffer. */
export function openContainer(file: Uint8Array | string): { json: GLTF.IGLTF; buffer?: Uint8Array } {
  const container = typeof file === 'string' ? { json: JSON.parse(file) as GLTF.IGLTF } : splitGlb(file);
  const { asset } = container.json;
  if (!asset) throw new Error('it has no "asset"');
  // A later minor version promises to be readable as 2.0.
  if (!/^2(\.|$)/.test(String(asset.version))) throw wrongVersion(asset.version ?? 1);
  asset.version = '2.0';
  return container;
}

/** Splits a GLB into its JSON and its buffer. glTF-Transform's own way refuses a file whose images lie outside it. */
function splitGlb(bytes: Uint8Array): { json: GLTF.IGLTF; buffer?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length >= 8 && view.getUint32(4, true) !== 2) throw wrongVersion(view.getUint32(4, true));
  if (bytes.length < 20 || bytes.length < view.getUint32(8, true)) {
    throw new EngineError('LEVEL_DAMAGED', `It is a GLB that ends early, after ${bytes.length} bytes. Copy it again.`);
  }
  const jsonEnd = 20 + view.getUint32(12, true);
  const json = JSON.parse(readText(bytes.subarray(20, jsonEnd)));
  if (jsonEnd + 8 > bytes.length || view.getUint32(jsonEnd + 4, true) !== BINARY_CHUNK) return { json };
  return { json, buffer: bytes.subarray(jsonEnd + 8, jsonEnd + 8 + view.getUint32(jsonEnd, true)) };
}

function wrongVersion(version: string | number): EngineError {
  return new EngineError(
    'LEVEL_UNSUPPORTED',
    `It is glTF version ${String(version).slice(0, 20)}. Export it as glTF 2.`,
  );
}
