// Gathers the buffers and images of a glTF, so that glTF-Transform never opens a file or an address by itself.
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { EngineError } from '../../engine-error';
import type { ReadContext } from '../context';
import { IMAGE_FORMATS, importCore, MESHOPT, SPECULAR_GLOSSINESS } from './extensions';

type Resources = Record<string, Uint8Array>;

const NOTHING = 'nothing';

/** Reads the buffers, and the images that give colours, and renames each in `json` after its place in the result. */
export async function gatherResources(
  json: GLTF.IGLTF,
  glbBuffer: Uint8Array | undefined,
  context: ReadContext,
): Promise<JSONDocument['resources']> {
  const resources: Resources = { [NOTHING]: new Uint8Array() };
  await Promise.all([gatherBuffers(json, glbBuffer, resources, context), gatherImages(json, resources, context)]);
  return resources as JSONDocument['resources'];
}

async function gatherBuffers(
  json: GLTF.IGLTF,
  glbBuffer: Uint8Array | undefined,
  resources: Resources,
  context: ReadContext,
): Promise<void> {
  const read = async (buffer: GLTF.IBuffer, index: number): Promise<Uint8Array> => {
    const { uri } = buffer;
    if ((buffer.extensions?.[MESHOPT] as { fallback?: boolean } | undefined)?.fallback) return resources[NOTHING];
    if (uri === undefined) return (index === 0 && glbBuffer) || resources[NOTHING];
    if (isDataUri(uri)) return decodeDataUri(uri);
    const file = await context.findFile(uri);
    const shown = uri.slice(0, 200);
    if (!file) {
      throw new EngineError(
        'LEVEL_UNSUPPORTED',
        `Its geometry is in another file, "${shown}", which does not lie with it. Give both files together, or export it as one .glb.`,
      );
    }
    // Up to three bytes may be padding that was counted and not written.
    if (file.bytes.length < buffer.byteLength - 3) {
      throw new EngineError(
        'LEVEL_DAMAGED',
        `"${shown}" has ${file.bytes.length} bytes, and should have ${buffer.byteLength}. Copy it again.`,
      );
    }
    return file.bytes;
  };
  await Promise.all(
    (json.buffers ?? []).map(async (buffer, index) => {
      resources[`buffer${index}`] = await read(buffer, index);
      buffer.uri = `buffer${index}`;
    }),
  );
}

async function gatherImages(json: GLTF.IGLTF, resources: Resources, context: ReadContext): Promise<void> {
  const images = json.images ?? [];
  const blank = images.length;
  const textures = json.textures ?? [];
  for (const texture of textures) {
    const others = IMAGE_FORMATS.map((name) => (texture.extensions?.[name] as GLTF.ITexture | undefined)?.source);
    texture.source = [texture.source, ...others].find((source) => source !== undefined && images[source]) ?? blank;
  }

  const wanted = new Set<number | undefined>();
  for (const material of context.textures ? (json.materials ?? []) : []) {
    const older = material.extensions?.[SPECULAR_GLOSSINESS] as { diffuseTexture?: GLTF.ITextureInfo } | undefined;
    const info = older ? older.diffuseTexture : material.pbrMetallicRoughness?.baseColorTexture;
    if (info) wanted.add(textures[info.index]?.source);
  }
  if (wanted.has(blank)) context.warn('A texture has no image in a known format, and was left out.');

  const read = async ({ uri, bufferView, mimeType }: GLTF.IImage, index: number): Promise<GLTF.IImage> => {
    if (!wanted.has(index)) return { uri: NOTHING };
    if (bufferView !== undefined) return { bufferView, mimeType };
    const image = isDataUri(uri ?? '')
      ? { bytes: await decodeDataUri(uri ?? ''), mimeType: mimeType ?? /^data:([^;,]*)/.exec(uri ?? '')?.[1] }
      : await context.findImage(uri ?? '');
    if (!image) return { uri: NOTHING };
    resources[`image${index}`] = image.bytes;
    return { uri: `image${index}`, mimeType: image.mimeType };
  };
  json.images = [...(await Promise.all(images.map(read))), { uri: NOTHING }];
}

function isDataUri(uri: string): boolean {
  return uri.startsWith('data:');
}

async function decodeDataUri(uri: string): Promise<Uint8Array> {
  return (await importCore()).BufferUtils.createBufferFromDataURI(uri);
}
