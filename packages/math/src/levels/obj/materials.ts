import { clamp } from '../../algebra/scalar';
import { listNames, type ReadContext } from '../context';
import { fileNameOf } from '../files/file-store';
import { readText } from '../files/text';
import type { LevelMaterial, LevelMesh } from '../level';
import { forEachStatement, toLinear, toNumber } from './statements';

/** A material in an `.mtl`: the words after each keyword, and the path of the library. */
interface Definition {
  statements: Map<string, string[]>;
  library: string;
}

/** A `map_Kd` statement. */
interface ColorMap {
  file: string;
  scale: number[];
  offset: number[];
  isClamped: boolean;
}

/** The lighting models that refract or let light through. Maya writes 4 for every material, so 4 is not among them. */
const GLASS_MODELS = ['6', '7', '9'];
/** The most words that follow each option of a map. */
const OPTION_WORDS = new Map(
  Object.entries({
    s: 3,
    o: 3,
    t: 3,
    mm: 2,
    clamp: 1,
    blendu: 1,
    blendv: 1,
    bm: 1,
    boost: 1,
    cc: 1,
    imfchan: 1,
    texres: 1,
    type: 1,
  }),
);

/** Reads the `.mtl` files that an OBJ names, and fills in the materials that its meshes use. */
export async function applyLibraries(libraries: Set<string>, meshes: LevelMesh[], context: ReadContext): Promise<void> {
  const materials = [...new Set(meshes.flatMap(({ material }) => material ?? []))];
  if (materials.length === 0 || libraries.size === 0) return;
  const definitions = new Map<string, Definition>();
  let isComplete = true;
  for (const library of libraries) {
    // People rename an .obj and its .mtl together, and leave the old name inside.
    const file =
      (await context.findFile(unquote(library))) ??
      (await context.findFile(fileNameOf(context.path).replace(/(\.obj)?$/i, '.mtl')));
    if (file && readLibrary(readText(file.bytes), file.path, definitions)) continue;
    context.warn(
      `The material library "${library}" ${file ? 'holds no materials' : 'does not lie with the level'}, so its colours and images were left out.`,
    );
    isComplete = false;
  }
  const missing = materials.filter(({ name }) => !definitions.has(name)).map(({ name }) => name);
  if (isComplete && missing.length > 0) context.warn(`These materials are in no .mtl file: ${listNames(missing)}.`);

  const maps = new Map<LevelMaterial | undefined, ColorMap>();
  await Promise.all(
    materials.map(async (material) => {
      const definition = definitions.get(material.name);
      if (!definition) return;
      const map = readMap(definition.statements.get('map_kd') ?? []);
      readColors(definition.statements, Boolean(map), material, context);
      if (!map) return;
      maps.set(material, map);
      const texture = await context.findImage(map.file, definition.library);
      if (texture) material.texture = map.isClamped ? { ...texture, wrap: ['clamp', 'clamp'] } : texture;
    }),
  );
  for (const mesh of meshes) {
    const map = maps.get(mesh.material);
    if (map && mesh.uvs)
      mesh.uvs = mesh.uvs.map((value, i) => value * (map.scale[i % 2] ?? 1) + (map.offset[i % 2] ?? 0));
  }
}

/** Returns whether the text holds any material. */
function readLibrary(text: string, library: string, definitions: Map<string, Definition>): boolean {
  let statements: Definition['statements'] | undefined;
  forEachStatement(text, ([keyword, ...words]) => {
    if (keyword.toLowerCase() === 'newmtl')
      definitions.set(words.join(' '), { statements: (statements = new Map()), library });
    else statements?.set(keyword.toLowerCase(), words);
  });
  return statements !== undefined;
}

function readColors(
  statements: Definition['statements'],
  hasMap: boolean,
  material: LevelMaterial,
  { warn }: ReadContext,
): void {
  const numbersOf = (keyword: string): number[] | undefined => {
    const numbers = statements
      .get(keyword)
      ?.filter((word) => word !== '-halo')
      .map(toNumber);
    if (!numbers || (numbers.length > 0 && !numbers.includes(NaN))) return numbers;
    return void warn(`The "${keyword}" of the material "${material.name}" is not plain numbers, and was left out.`);
  };
  const diffuse = numbersOf('kd');
  if (diffuse) {
    const [red, green = red, blue = green] = diffuse.map(toLinear);
    // Where a map replaces the colour, some exporters write black under it.
    material.color = hasMap && red + green + blue === 0 ? [1, 1, 1] : [red, green, blue];
  }
  material.opacity = clamp(numbersOf('d')?.[0] ?? 1 - (numbersOf('tr')?.[0] ?? 0), 0, 1);
  const isCutOut = Boolean(statements.get('map_d')?.length);
  if (isCutOut && material.opacity === 1) material.alphaCutoff = 0.5;
  material.seeThrough = material.opacity < 1 || isCutOut || GLASS_MODELS.includes(statements.get('illum')?.[0] ?? '');
}

function readMap(words: string[]): ColorMap | undefined {
  const options = new Map<string, string[]>();
  let at = 0;
  for (let most; words[at]?.startsWith('-') && (most = OPTION_WORDS.get(words[at].slice(1)));) {
    const start = ++at;
    // Only the first value must be there.
    do at++;
    while (at < Math.min(start + most, words.length - 1) && !Number.isNaN(toNumber(words[at])));
    options.set(words[start - 1], words.slice(start, at));
  }
  const numbersOf = (option: string): number[] => (options.get(option) ?? []).map(toNumber).filter(Number.isFinite);
  const file = unquote(words.slice(at).join(' '));
  return file
    ? { file, scale: numbersOf('-s'), offset: numbersOf('-o'), isClamped: options.get('-clamp')?.[0] === 'on' }
    : undefined;
}

function unquote(name: string): string {
  return name.replace(/^"(.*)"$/, '$1');
}
