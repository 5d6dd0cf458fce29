import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { EngineError } from '@engine/math';
import { withClips, type ClipSource } from '../animation/clips';
import { parseModel } from '../parse-model';
import { checkSize } from '../read/input';
import { mergeScene } from '../scene/merge';
import type { SceneData, Warning } from '../scene/types';
import type { Request } from './arguments';
import type { ImageFinder } from './files';
import type { Job } from './jobs';
import { summarise } from './summary';

function warn(path: string, { message }: Warning): void {
  console.error(`${path}: warning: ${message}`);
}

async function readModel(path: string, { scale, encoding }: Request): Promise<SceneData> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new EngineError('NO_SUCH_FILE', `There is no file ${path}. Check the path.`);
  checkSize(stats.size);
  const scene = await parseModel(readFileSync(path), { scale, encoding, name: path });
  for (const warning of scene.warnings) warn(path, warning);
  return scene;
}

export async function convert({ input, output }: Job, request: Request, images: ImageFinder): Promise<void> {
  let scene = await readModel(input, request);
  const clips: [string, ClipSource][] = [];
  for (const { name, file, ...range } of request.clips) {
    clips.push([name, file === undefined ? range : { ...range, source: await readModel(file, request) }]);
  }
  if (clips.length > 0) scene = withClips(scene, Object.fromEntries(clips));
  if (request.merge) scene = mergeScene(scene);
  if (request.summary) console.log([input, ...summarise(scene)].join('\n'));
  if (output === undefined) return;
  if (resolve(output) === resolve(input))
    throw new EngineError('BAD_ARGUMENT', 'The output would overwrite it. Give --out.');

  const { writeGlb, writeGltf } = await import('../gltf');
  const content = await (/\.gltf$/i.test(output) ? writeGltf : writeGlb)(scene, {
    readImage: (path) => images.read(path, [dirname(input), ...request.textures]),
    onWarning: (warning) => warn(input, warning),
  });
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, content);
  console.log(`${input} -> ${output}`);
}
