import { WebIO } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import type { SceneData } from '../scene/types';
import { createDocument, SILENT } from './document';
import type { GltfOptions } from './materials';

export type { GltfOptions };

/** It only ever writes, so it fetches nothing and works in Node too. */
function createWriter(): WebIO {
  return new WebIO().setLogger(SILENT).registerExtensions([KHRLightsPunctual]);
}

/**
 * Converts scene data to a GLB file, with its images inside.
 * @example writeFileSync('doll.glb', await writeGlb(parseAse(bytes)));
 */
export async function writeGlb(scene: SceneData, options: GltfOptions = {}): Promise<Uint8Array> {
  return createWriter().writeBinary(await createDocument(scene, options));
}

/** Converts scene data to the text of a glTF file that needs no other file: its buffer and images are data URLs. */
export async function writeGltf(scene: SceneData, options: GltfOptions = {}): Promise<string> {
  const { json, resources } = await createWriter().writeJSON(await createDocument(scene, options));
  for (const file of [...(json.buffers ?? []), ...(json.images ?? [])]) {
    const type = 'mimeType' in file ? file.mimeType : 'application/octet-stream';
    if (file.uri) file.uri = `data:${type};base64,${toBase64(resources[file.uri])}`;
  }
  return JSON.stringify(json, null, 2);
}

function toBase64(bytes: Uint8Array): string {
  // A multiple of three, so that the pieces need no padding.
  const step = 3 * 4096;
  let text = '';
  for (let at = 0; at < bytes.length; at += step) text += btoa(String.fromCharCode(...bytes.subarray(at, at + step)));
  return text;
}
