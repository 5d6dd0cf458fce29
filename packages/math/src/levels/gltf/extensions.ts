// Decides what to do about each extension that a glTF uses, and loads the code for it. That code is loaded only for an
// extension that changes what a level holds, so most files need nothing beyond glTF-Transform's core.
import type * as Core from '@gltf-transform/core';
import type { GLTF, PlatformIO } from '@gltf-transform/core';
import type * as Extensions from '@gltf-transform/extensions';
import { EngineError } from '../../engine-error';
import { listNames, type ReadContext } from '../context';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';
export const TRANSMISSION = 'KHR_materials_transmission';
export const TEXTURE_TRANSFORM = 'KHR_texture_transform';
export const VISIBILITY = 'KHR_node_visibility';
/** Extensions that give a texture an image in another format, from the most widely decoded to the least. */
export const IMAGE_FORMATS = ['EXT_texture_webp', 'EXT_texture_avif', 'KHR_texture_basisu', 'MSFT_texture_dds'];
/** The later name of {@link MESHOPT}. It has the same fields, and the decoder tells the two streams apart itself. */
const NEWER_MESHOPT = 'KHR_meshopt_compression';

const READ_BY_LIBRARY = [DRACO, MESHOPT, INSTANCING, SPECULAR_GLOSSINESS, TRANSMISSION, TEXTURE_TRANSFORM, VISIBILITY];
const NEED_NO_CODE = [...IMAGE_FORMATS, 'KHR_mesh_quantization', 'KHR_xmp', 'KHR_xmp_json_ld'];
/** A level keeps its shape without these, even where the file says that they are required. */
const KEEP_SHAPE =
  /_(materials?|lights|texture|audio|physics|techniques?)_|_(animation_pointer|interactivity|node_(select|hover)ability)$/;

/** Names the extensions that are not read, in a warning or an error, and leaves the file listing those that are. */
export function selectExtensions(json: GLTF.IGLTF, { warn }: ReadContext): void {
  const used = new Set<string>();
  findExtensions(json, used);
  const isUnread = (name: string): boolean => ![...READ_BY_LIBRARY, ...NEED_NO_CODE, NEWER_MESHOPT].includes(name);
  const vital = (json.extensionsRequired ?? []).filter((name) => isUnread(name) && !KEEP_SHAPE.test(name));
  if (vital.length > 0) {
    throw new EngineError(
      'LEVEL_UNSUPPORTED',
      `It requires ${listNames(vital)}, which this reader does not know. Export it without.`,
    );
  }
  const unread = new Set([...used, ...(json.extensionsRequired ?? [])].filter(isUnread));
  if (unread.size > 0) warn(`What these glTF extensions add was left out: ${listNames(unread)}.`);
  json.extensionsUsed = READ_BY_LIBRARY.filter((name) => used.has(name));
  json.extensionsRequired = [];
}

/** Files use extensions that they do not list, and list some that they do not use, so this looks at the content. */
function findExtensions(value: unknown, used: Set<string>): void {
  if (typeof value !== 'object' || value === null) return;
  const { extensions } = value as GLTF.IProperty;
  if (extensions?.[NEWER_MESHOPT]) extensions[MESHOPT] = extensions[NEWER_MESHOPT];
  for (const name in extensions) used.add(name);
  if (Array.isArray(value)) for (const item of value) findExtensions(item, used);
  else for (const key in value) if (key !== 'extras') findExtensions((value as Record<string, unknown>)[key], used);
}

// Each import stands in a `try` of its own, which is how a bundler knows that the package may be absent.
export async function importCore(): Promise<typeof Core> {
  try {
    return await import('@gltf-transform/core');
  } catch (cause) {
    throw new EngineError('MISSING_PEER', 'Reading glTF needs the package @gltf-transform/core. Install it.', {
      cause,
    });
  }
}

async function importExtensions(names: string[]): Promise<(typeof Core.Extension)[]> {
  let all: typeof Extensions.ALL_EXTENSIONS = [];
  let cause: unknown;
  try {
    all = (await import('@gltf-transform/extensions')).ALL_EXTENSIONS;
  } catch (error) {
    cause = error;
  }
  const found = all.filter(({ EXTENSION_NAME }) => names.includes(EXTENSION_NAME));
  // Beside an older core, the package brings a core of its own, whose objects the reader cannot use.
  const { Extension } = await importCore();
  if (found.length === names.length && found.every(({ prototype }) => prototype instanceof Extension)) return found;
  const message = `It uses ${listNames(names)}, so it needs the package @gltf-transform/extensions, 4.5 or later, and @gltf-transform/core of the same version. Install both.`;
  throw new EngineError('MISSING_PEER', message, { cause });
}

/** Makes a reader with the given extensions and their decoders. */
export async function createReader(names: string[]): Promise<PlatformIO> {
  const { Logger, WebIO } = await importCore();
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  if (names.length > 0) io.registerExtensions(await importExtensions(names));
  try {
    if (names.includes(MESHOPT)) {
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      await MeshoptDecoder.ready;
      io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
    }
    if (names.includes(DRACO)) {
      const { createDracoDecoder } = await import('../../generated/draco');
      io.registerDependencies({ 'draco3d.decoder': await createDracoDecoder() });
    }
  } catch (cause) {
    const remedy = 'Check the connection, and that the page may run WebAssembly.';
    throw new EngineError('LEVEL_UNSUPPORTED', `It is compressed, and the decoder could not start. ${remedy}`, {
      cause,
    });
  }
  return io;
}
