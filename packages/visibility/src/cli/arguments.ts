import { extname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createVec3, EngineError, readVec3, type Vec3Like } from '@engine/math';
import type { BakeOptions } from '../bake/options';

export const USAGE = `Usage: engine-pvs LEVEL [options]

Bakes what can be seen from where in a level, in metres with Y up. LEVEL is a .glb, .gltf or .obj
file, or a zip or a folder that holds one.

  --out FILE                      where to write the bake (default: LEVEL as .pvs)
  --cell-size METRES              the greatest width of a cell (default: by place)
  --grid 10x10                    equal cells along x and z; 10x2x10 cuts y too
  --eye-bounds X,Y,Z,X,Y,Z        the lowest and highest corner of where the eye may be
  --chunk-triangles COUNT         about how many triangles make a chunk
  --tolerance METRES              gaps up to twice this may be shut as seams
  --max-bytes BYTES               refuse a bake that needs more memory (default: 2 GiB)
  --workers COUNT                 (default: one for each core)
  --view X,Y,Z                    draw from above what this point sees
  --picture FILE                  where to write that drawing (default: the bake's name as .svg)
  --door NAME                     makes the meshes of that name a door; give it once for each door
  --force                         replace an output file that this command did not make
  --help`;

/** What the command line asks for. */
export interface Command {
  input: string;
  output: string;
  force: boolean;
  /** The names of the meshes that are doors. */
  doors: string[];
  options: BakeOptions;
  view?: { eye: Vec3Like; path: string };
}

const FLAGS = [
  'out',
  'cell-size',
  'grid',
  'eye-bounds',
  'chunk-triangles',
  'tolerance',
  'max-bytes',
  'workers',
  'view',
  'picture',
];

/** Gives nothing where help was asked for. */
export function parseCommand(args: string[]): Command | undefined {
  // Strict parsing would refuse a value that starts with a minus sign, as half of all points do.
  const { values: all, positionals } = parseArgs({
    args,
    strict: false,
    options: {
      ...Object.fromEntries(FLAGS.map((flag) => [flag, { type: 'string' }])),
      door: { type: 'string', multiple: true },
      force: { type: 'boolean' },
    },
  });
  const { door = [], force = false, ...values } = all as Record<string, string | boolean> & { door?: string[] };
  if (values.help || values.h) return undefined;
  if (typeof force !== 'boolean') throw badUsage('--force takes no value.');
  for (const [flag, value] of [...Object.entries(values), ...door.map((name) => ['door', name] as const)]) {
    if (flag !== 'door' && !FLAGS.includes(flag)) throw badUsage(`There is no option --${flag}.`);
    if (typeof value !== 'string' || value.startsWith('--')) throw badUsage(`--${flag} needs a value.`);
  }
  if (positionals.length !== 1) throw badUsage('Name one level.');
  const given = values as Record<string, string | undefined>;

  const numbers = (flag: string, example: string, counts = [example.split(',').length]): number[] | undefined => {
    const list = given[flag]?.split(flag === 'grid' ? /[x×]/i : ',').map((text) => (text.trim() ? Number(text) : NaN));
    if (!list || (counts.includes(list.length) && !list.some(Number.isNaN))) return list;
    throw badUsage(`--${flag} is "${given[flag]}". Write it like ${example}.`);
  };
  const grid = numbers('grid', '10x10', [2, 3]);
  const corners = numbers('eye-bounds', '-20,0,-20,20,3,20');
  const eye = numbers('view', '4,1.6,-2');
  if (given.picture && !eye) throw badUsage('--picture needs a point to look from. Give --view too.');

  const [input] = positionals;
  const output = given.out ?? withExtension(input.replace(/[\\/]+$/, ''), '.pvs');
  const view = eye && { eye: readVec3(eye, 0, createVec3()), path: given.picture ?? withExtension(output, '.svg') };
  const paths = [input, output, ...(view ? [view.path] : [])].map((path) => resolve(path));
  if (new Set(paths).size < paths.length)
    throw badUsage('The level, the bake and the picture each need a name of their own.');
  return {
    input,
    output,
    force,
    doors: door,
    view,
    options: {
      cellSize: numbers('cell-size', '2.5')?.[0],
      grid: grid && { x: grid[0], y: grid.length === 3 ? grid[1] : 1, z: grid[grid.length - 1] },
      eyeBounds: corners && { min: readVec3(corners, 0, createVec3()), max: readVec3(corners, 3, createVec3()) },
      chunkTriangles: numbers('chunk-triangles', '64')?.[0],
      tolerance: numbers('tolerance', '0.01')?.[0],
      maxBytes: numbers('max-bytes', '4e9')?.[0],
      workers: numbers('workers', '4')?.[0],
    },
  };
}

function withExtension(path: string, extension: string): string {
  return path.slice(0, path.length - extname(path).length) + extension;
}

function badUsage(cause: string): EngineError {
  return new EngineError('BAD_USAGE', `${cause} See engine-pvs --help.`);
}
