import { RegisterSceneLoaderPlugin, type ISceneLoaderPluginAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import type { IFileRequest } from '@babylonjs/core/Misc/fileRequest.js';
import { LoadFile } from '@babylonjs/core/Misc/fileTools.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { withClips, type ClipSource } from '../animation/clips';
import { parseAseInWorker } from '../ase/parse-in-worker';
import { chooseFormat, parseModel } from '../parse-model';
import { toBytes, type FileContent } from '../read/input';
import type { SceneData, Warning } from '../scene/types';
import type { ParseXOptions } from '../x';
import { createModel, type Model, type ModelOptions } from './model';

/** From this size on, parsing would cost a frame or more. */
const LEAST_BYTES_FOR_A_WORKER = 8_000_000;

/** How Babylon's loading functions read a file. Give them when registering, or for one file as `pluginOptions.ase`. */
export interface LoaderOptions extends ParseXOptions, Omit<ModelOptions, 'rootUrl'> {
  /** Named clips, in place of the file's own. */
  clips?: Record<string, ClipSource>;
  /** Gets each warning. @defaultValue Babylon's `Logger.Warn` */
  onWarning?: (warning: Warning) => void;
}

declare module '@babylonjs/core/Loading/sceneLoader.js' {
  interface SceneLoaderPluginOptions {
    /** Options for `.ase`, `.3ds` and `.x` files. */
    ase: LoaderOptions;
  }
}

interface Loaded {
  content: FileContent;
  /** False for bytes and dropped files, which lie in no folder unless the caller names one. */
  hasFolder: boolean;
}

/**
 * Teaches Babylon's loading functions to open `.ase`, `.3ds` and `.x` files.
 * @example
 * registerAseLoader();
 * const { meshes, animationGroups } = await ImportMeshAsync('doll.ase', scene);
 */
export function registerAseLoader(defaults: LoaderOptions = {}): void {
  RegisterSceneLoaderPlugin({
    ...METADATA,
    createPlugin: (options) => createPlugin({ ...defaults, ...options.ase }),
  });
}

const METADATA = {
  name: 'ase',
  extensions: { '.ase': { isBinary: true }, '.3ds': { isBinary: true }, '.x': { isBinary: true } },
  canDirectLoad: (url: string): boolean => url.startsWith('data:*3DSMAX_ASCIIEXPORT'),
};

function createPlugin(options: LoaderOptions): ISceneLoaderPluginAsync {
  const { onWarning = ({ message }) => Logger.Warn(message) } = options;
  const start = async (scene: Scene, loaded: unknown, rootUrl: string, names?: string[]): Promise<Model> => {
    const { content, hasFolder } = loaded as Loaded;
    const parsed = await parse(toBytes(content), options);
    const data = options.clips ? withClips(parsed, options.clips) : parsed;
    const folder = hasFolder || rootUrl ? rootUrl : undefined;
    return createModel(scene, names ? keepMeshes(data, names) : data, { ...options, rootUrl: folder });
  };
  const finish = async (model: Model): Promise<Model> => {
    try {
      await model.ready;
      model.warnings.forEach((warning) => onWarning(warning));
      return model;
    } catch (error) {
      model.dispose();
      throw error;
    }
  };
  return {
    ...METADATA,
    directLoad: (_scene, text): Loaded => ({ content: text, hasFolder: false }),
    loadFile(scene, source, _rootUrl, onSuccess, onProgress, _useArrayBuffer, onError): IFileRequest | null {
      if (ArrayBuffer.isView(source)) {
        onSuccess({ content: source, hasFolder: false });
        return null;
      }
      const hasFolder = typeof source === 'string' && !/^(data|blob):/.test(source);
      const onLoad = (content: FileContent): void => onSuccess({ content, hasFolder });
      return LoadFile(source, onLoad, onProgress, scene.offlineProvider, true, onError);
    },
    rewriteRootURL: (rootUrl) => (/^(data|blob):/.test(rootUrl) ? '' : rootUrl),
    async importMeshAsync(names, scene, loaded, rootUrl) {
      const wanted = names?.length ? [names].flat() : undefined;
      const { container } = await finish(await start(scene, loaded, rootUrl, wanted));
      const { meshes, skeletons, animationGroups, transformNodes, geometries, lights } = container;
      return {
        meshes,
        skeletons,
        animationGroups,
        transformNodes,
        geometries,
        lights,
        particleSystems: [],
        spriteManagers: [],
      };
    },
    async loadAsync(scene, loaded, rootUrl) {
      await finish(await start(scene, loaded, rootUrl));
    },
    async loadAssetContainerAsync(scene, loaded, rootUrl) {
      const model = await start(scene, loaded, rootUrl);
      // Once so that no frame shows the model, and again for the textures that arrive later.
      model.container.removeAllFromScene();
      await finish(model);
      model.container.removeAllFromScene();
      return model.container;
    },
  };
}

async function parse(bytes: Uint8Array, { scale, encoding, ticksPerSecond }: ParseXOptions): Promise<SceneData> {
  const options = { scale, encoding, ticksPerSecond };
  if (bytes.length < LEAST_BYTES_FOR_A_WORKER || chooseFormat(bytes) !== 'ase') return parseModel(bytes, options);
  // A page's security policy can forbid workers.
  return parseAseInWorker(bytes, options).catch((error: { code?: string }) => {
    if (error.code === 'WORKER_FAILED') return parseModel(bytes, options);
    throw error;
  });
}

/** Drops the meshes of all nodes but the named ones and their descendants. */
function keepMeshes(data: SceneData, names: string[]): SceneData {
  const kept: boolean[] = [];
  const nodes = data.nodes.map((node, i) => {
    kept[i] = names.includes(node.name) || kept[node.parent];
    return kept[i] ? node : { ...node, mesh: undefined, lines: undefined };
  });
  return { ...data, nodes };
}
