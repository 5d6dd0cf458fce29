import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { EngineError } from '@engine/math';
import { prepareOutput } from '@engine/math/node';
import { withClips, type ClipSource } from '../animation/clips';
import { GENERATOR } from '../gltf/generator';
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

function checkInput(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new EngineError('NO_SUCH_FILE', `There is no file ${path}. Check the path.`);
  checkSize(stats.size);
}

/** Both forms of glTF open with the name of the program that wrote them. */
function isOwn(start: Uint8Array): boolean {
  return /"generator":\s*"([^"]*)"/.exec(new TextDecoder().decode(start))?.[1] === GENERATOR;
}

async function readModel(path: string, { scale, encoding, ticksPerSecond }: Request): Promise<SceneData> {
  const scene = await parseModel(readFileSync(path), { scale, encoding, ticksPerSecond, name: path });
  for (const warning of scene.warnings) warn(path, warning);
  return scene;
}

export async function convert({ input, output }: Job, request: Request, images: ImageFinder): Promise<void> {
  const inputs = [input, ...request.clips.flatMap(({ file }) => file ?? [])];
  inputs.forEach(checkInput);
  const target =
    output === undefined
      ? undefined
      : await prepareOutput(output, { force: request.force, inputs, isOwn, createFolder: true });
  let scene = await readModel(input, request);
  const clips: [string, ClipSource][] = [];
  for (const { name, file, ...range } of request.clips) {
    clips.push([name, file === undefined ? range : { ...range, source: await readModel(file, request) }]);
  }
  if (clips.length > 0) scene = withClips(scene, Object.fromEntries(clips));
  if (request.merge) scene = mergeScene(scene);
  if (request.summary) console.log([input, ...summarise(scene)].join('\n'));
  if (output === undefined || !target) return;

  const { writeGlb, writeGltf } = await import('../gltf');
  const content = await (/\.gltf$/i.test(output) ? writeGltf : writeGlb)(scene, {
    readImage: (path) => images.read(path, [dirname(input), ...request.textures]),
    onWarning: (warning) => warn(input, warning),
  });
  await target.write(content);
  console.log(`${input} -> ${output}`);
}
