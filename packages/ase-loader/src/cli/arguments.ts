import { parseArgs } from 'node:util';
import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { checkScale } from '../read/input';
import { openCodePage } from '../read/names';
import { quote } from '../read/report';

export const HELP = `Converts .ase, .3ds and .x models to glTF.

Usage: ase-convert INPUT... [options]

INPUT is a file, or a folder whose models are all converted, sub-folders included.

  -o, --out PATH      the output file, or a folder (default: beside each input)
  -f, --format NAME   glb or gltf (default: from --out, or else glb)
  -s, --scale NUMBER  multiplies every length: 0.0254 turns inches into metres
  -m, --merge         joins the meshes into one, with a skin if they move
  -c, --clip CLIP     a named clip, as often as needed:
                        walk=0-30   walk=0-30:loop   wave=wave.ase   wave=wave.x:5-40:loop
  -t, --textures DIR  also looks for images in this folder, as often as needed
  -e, --encoding NAME the code page of names that are not UTF-8, such as euc-kr
      --ticks NUMBER  the ticks a second of an .x file's animation, where it plays at the wrong speed
      --force         replaces an output file that this command did not make
      --summary       prints what each model holds; converts too only with --out or --format
  -h, --help          prints this`;

/** A `--clip`. */
export interface ClipArgument {
  name: string;
  file?: string;
  from?: number;
  to?: number;
  loop: boolean;
}

/** What the command line asks for. */
export interface Request {
  inputs: string[];
  out?: string;
  format?: 'glb' | 'gltf';
  scale: number;
  merge: boolean;
  clips: ClipArgument[];
  textures: string[];
  encoding?: string;
  ticksPerSecond?: number;
  force: boolean;
  summary: boolean;
  help: boolean;
}

export function usageError(message: string): EngineError {
  return new EngineError('BAD_ARGUMENT', message);
}

export function readArguments(args: string[]): Request {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string', short: 'o' },
      format: { type: 'string', short: 'f' },
      scale: { type: 'string', short: 's', default: '1' },
      merge: { type: 'boolean', short: 'm', default: false },
      clip: { type: 'string', short: 'c', multiple: true, default: [] },
      textures: { type: 'string', short: 't', multiple: true, default: [] },
      encoding: { type: 'string', short: 'e' },
      ticks: { type: 'string' },
      force: { type: 'boolean', default: false },
      summary: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const format = values.format?.toLowerCase();
  if (format !== undefined && format !== 'glb' && format !== 'gltf')
    throw usageError(`--format is ${quote(format)}. Give glb or gltf.`);
  if (Number.isNaN(Number(values.scale)))
    throw usageError(`--scale is ${quote(values.scale)}. Give a number, such as 0.0254.`);
  openCodePage(values.encoding);
  const ticksPerSecond =
    values.ticks === undefined ? undefined : checkRange('--ticks', Number(values.ticks), 1e-3, 1e9, 'BAD_ARGUMENT');
  if (positionals.length === 0 && !values.help) throw usageError('Name a model or a folder.');
  const clips = values.clip.map(readClip);
  const twice = clips.find(({ name }, i) => clips.findIndex((clip) => clip.name === name) < i);
  if (twice) throw usageError(`Two clips are called ${quote(twice.name)}. Rename one.`);
  return { ...values, inputs: positionals, format, scale: checkScale(Number(values.scale)), clips, ticksPerSecond };
}

function readClip(text: string): ClipArgument {
  const match = /^([^=]+)=(.*?)(?:(?:(?<==)|:)(-?\d+(?:\.\d+)?)(?:-|:|\.\.)(-?\d+(?:\.\d+)?))?(:loop)?$/.exec(text);
  if (!match || (!match[2] && !match[3]))
    throw usageError(`--clip is ${quote(text)}. Write it as walk=0-30 or wave=wave.ase.`);
  const [, name, file, from, to, loop] = match;
  return { name, loop: Boolean(loop), ...(file && { file }), ...(from && { from: Number(from), to: Number(to) }) };
}
