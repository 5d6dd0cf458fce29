import { EngineError, type Vec3Like } from '@engine/math';
import { prepareOutput, readLevelFromDisk } from '@engine/math/node';
import { bakePvs } from '../bake/bake-pvs';
import type { PvsMesh } from '../bake/options';
import { savePvs, startsAsPvs } from '../file/pvs-file';
import type { Pvs } from '../pvs';
import { createView } from '../query/view';
import { parseCommand, USAGE, type Command } from './arguments';
import { measureCulling } from './statistics';
import { drawTopView, isTopView } from './top-view';

async function run({ input, output, force, doors, options, view }: Command): Promise<void> {
  const bakeFile = await prepareOutput(output, { force, inputs: [input], isOwn: startsAsPvs });
  const picture = view && (await prepareOutput(view.path, { force, inputs: [input], isOwn: isTopView }));
  const level = await readLevelFromDisk(input, { textures: false });
  for (const warning of level.warnings) console.error(`warning: ${warning}`);
  const missing = doors.find((door) => !level.meshes.some(({ name }) => name === door));
  if (missing !== undefined) {
    const names = [...new Set(level.meshes.map(({ name }) => name))].slice(0, 20);
    throw new EngineError(
      'BAD_USAGE',
      `The level has no mesh "${missing}" to make a door of. Some of its meshes are ${JSON.stringify(names)}.`,
    );
  }
  const meshes: PvsMesh[] = level.meshes.map(({ name, positions, indices, material }) => ({
    positions,
    indices,
    occludes: !material?.seeThrough,
    door: doors.includes(name) ? name : undefined,
  }));

  const start = performance.now();
  const pvs = await bakePvs(meshes, { ...options, onProgress: progressBar() });
  const seconds = (performance.now() - start) / 1000;
  const bytes = savePvs(pvs);
  await bakeFile.write(bytes);

  console.log(
    `${count(pvs.triangleCount)} triangles in ${count(pvs.chunkCount)} chunks, ${count(pvs.cellCount)} cells`,
  );
  console.log(`Baked in ${seconds.toFixed(1)} s: ${output}, ${count(Math.ceil(bytes.length / 1000))} kB`);
  const culled = measureCulling(pvs, meshes);
  if (culled === undefined) console.log('No floor was found with room for an eye above it, so no share is given.');
  else console.log(`Culled before the frustum: ${percent(culled)} of the triangles, for an eye at standing height`);
  if (!view || !picture) return;
  const { caption, drawing } = drawView(pvs, meshes, view.eye);
  await picture.write(drawing);
  console.log(`${caption}, drawn in ${view.path}`);
}

function drawView(pvs: Pvs, meshes: PvsMesh[], eye: Vec3Like): { caption: string; drawing: string } {
  const view = createView(pvs);
  view.update(eye);
  if (view.cell < 0) console.error('warning: that point is outside the baked space, so it sees everything.');
  const caption = `From ${eye.x}, ${eye.y}, ${eye.z}: ${percent(1 - view.triangleCount / pvs.triangleCount)} culled`;
  return { caption, drawing: drawTopView(pvs, meshes, view, eye, caption) };
}

/** Redraws a bar in a terminal. In a log it writes a line for each quarter. */
function progressBar(): (share: number) => void {
  const steps = process.stderr.isTTY ? 100 : 4;
  let shown = -1;
  return (share) => {
    const step = Math.floor(share * steps);
    if (step === shown) return;
    shown = step;
    const bar = `[${'#'.repeat(Math.floor((30 * step) / steps)).padEnd(30, '.')}] ${percent(step / steps)}`;
    process.stderr.write(process.stderr.isTTY ? `\r${bar}${step === steps ? '\n' : ''}` : `${bar}\n`);
  };
}

function count(value: number): string {
  return value.toLocaleString('en');
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** Puts the flags in place of the options that they set. */
function explain(error: unknown): string {
  if (error instanceof EngineError) {
    const options = /\b(cellSize|chunkTriangles|eyeBounds|maxBytes)\b/g;
    return `${error.message.replace(options, (name) => `--${name.replace(/[A-Z]/, '-$&').toLowerCase()}`)} (${error.code})`;
  }
  if (error instanceof Error && 'syscall' in error) return `${error.message}. Check the path.`;
  throw error;
}

try {
  const command = parseCommand(process.argv.slice(2));
  if (command) await run(command);
  else console.log(USAGE);
} catch (error) {
  console.error(`error: ${explain(error)}`);
  process.exitCode = 1;
}
