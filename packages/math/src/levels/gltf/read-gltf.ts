import type { GLTF } from '@gltf-transform/core';
import { EngineError } from '../../engine-error';
import type { ReadContext } from '../context';
import type { LevelMesh } from '../level';
import { checkDeclaredSizes, checkRanges } from './check-sizes';
import { openContainer } from './container';
import { createReader, DRACO, selectExtensions } from './extensions';
import { gatherResources } from './resources';
import { collectMeshes } from './scene';
import { TRIANGLE_STRIP, TRIANGLES } from './shape';

/** Reads a GLB's bytes or a glTF's text. */
export async function readGltf(file: Uint8Array | string, context: ReadContext): Promise<LevelMesh[]> {
  try {
    const { json, buffer } = openContainer(file);
    keepDefaultScene(json, context);
    selectExtensions(json, context);
    evenOutQuirks(json);
    await checkDeclaredSizes(json, 3 * context.maxTriangles);
    const [reader, resources] = await Promise.all([
      createReader(json.extensionsUsed ?? []),
      gatherResources(json, buffer, context),
    ]);
    await checkRanges({ json, resources });
    const document = await reader.readJSON({ json, resources });
    return collectMeshes(document.getRoot(), json, context);
  } catch (cause) {
    if (cause instanceof EngineError && cause.code !== 'BAD_MESH') throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new EngineError('LEVEL_DAMAGED', `It is not valid glTF (${reason.slice(0, 200)}). Export it again.`, {
      cause,
    });
  }
}

/** Drops the other scenes, the animations and the cameras, so that they cost no time and a fault in them does no harm. */
function keepDefaultScene(json: GLTF.IGLTF, { warn }: ReadContext): void {
  const { scenes = [] } = json;
  if (scenes.length > 1) warn(`It has ${scenes.length} scenes, and only the default one was read.`);
  json.scenes = scenes.length > 0 ? [scenes[json.scene ?? 0] ?? scenes[0]] : [];
  json.scene = json.animations = json.cameras = undefined;
  for (const node of json.nodes ?? []) node.camera = undefined;
}

/** Rewrites what real files do and glTF-Transform would misread. */
function evenOutQuirks(json: GLTF.IGLTF): void {
  // Early exporters wrote a stride of 0 for tightly packed data.
  for (const view of json.bufferViews ?? []) view.byteStride ||= undefined;
  // Without offsets of their own, the sparse lists would be read from the accessor's.
  for (const { sparse } of json.accessors ?? [])
    for (const list of sparse ? [sparse.indices, sparse.values] : []) list.byteOffset ??= 0;
  for (const primitive of json.meshes?.flatMap(({ primitives }) => primitives ?? []) ?? []) {
    if (!primitive.extensions?.[DRACO]) continue;
    // Draco always decodes to a list of indexed triangles, whatever was encoded.
    if (primitive.mode === TRIANGLE_STRIP) primitive.mode = TRIANGLES;
    primitive.indices ??= (json.accessors ??= []).push({ type: 'SCALAR', componentType: 5125, count: 0 }) - 1;
  }
}
