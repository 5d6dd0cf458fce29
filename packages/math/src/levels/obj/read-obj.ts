import { EngineError } from '../../engine-error';
import { listNames, tooManyTriangles, type ReadContext } from '../context';
import type { LevelMaterial, LevelMesh } from '../level';
import { applyLibraries } from './materials';
import { buildObjMesh, type ObjGroup, type ObjLists } from './mesh';
import { forEachStatement, MAX_FACE_CORNERS, toNumber } from './statements';

const MAX_LINE_WARNINGS = 20;
/** Statements that change neither the shape nor the colour of a polygon. */
const HARMLESS = new Set(['', 's', 'vp', 'mg', 'lod', 'bevel', 'c_interp', 'd_interp', 'shadow_obj', 'trace_obj']);

/** OBJ counts from 1, or back from the latest entry when negative. Gives -1 for no entry. */
function toIndex(word: string | undefined, count: number): number {
  const number = Number(word);
  return Number.isInteger(number) && number !== 0 ? Math.max(-1, number < 0 ? count + number : number - 1) : -1;
}

export async function readObj(text: string, context: ReadContext): Promise<LevelMesh[]> {
  const { maxTriangles } = context;
  const lists: ObjLists = { positions: [], uvs: [], normals: [], colors: [] };
  const materials = new Map<string, LevelMaterial>();
  const groups: ObjGroup[] = [];
  const libraries = new Set<string>();
  const unknown = new Set<string>();
  let group: ObjGroup = { name: '', corners: [], faceSizes: [], faceLines: [] };
  let triangles = 0;
  let faults = 0;

  const warn = (line: number, message: string): void => {
    context.warn(
      faults++ < MAX_LINE_WARNINGS ? `Line ${line}: ${message}` : 'More lines have faults than are listed here.',
    );
  };
  const startGroup = (name: string, material?: LevelMaterial): void => {
    if (name !== group.name || material !== group.material)
      group = { name, material, corners: [], faceSizes: [], faceLines: [] };
  };
  const addFace = (words: string[], line: number): void => {
    const size = words.length - 1;
    if (size < 3) return warn(line, 'a face has fewer than three corners, and was left out.');
    if (size > MAX_FACE_CORNERS) {
      throw new EngineError(
        'LEVEL_TOO_LARGE',
        `Line ${line}: a face has over ${MAX_FACE_CORNERS} corners. Triangulate it.`,
      );
    }
    if ((triangles += size - 2) > maxTriangles) throw tooManyTriangles(maxTriangles);
    if (group.faceSizes.length === 0) groups.push(group);
    group.faceSizes.push(size);
    group.faceLines.push(line);
    for (let i = 1; i <= size; i++) {
      const [position, uv, normal] = words[i].split('/');
      group.corners.push(
        toIndex(position, lists.positions.length / 3),
        toIndex(uv, lists.uvs.length / 2),
        toIndex(normal, lists.normals.length / 3),
      );
    }
  };

  forEachStatement(text, (words, line) => {
    switch (words[0].toLowerCase()) {
      case 'v': {
        const point = [toNumber(words[1]), toNumber(words[2]), toNumber(words[3])];
        if (point.includes(NaN)) warn(line, `"${words.join(' ').slice(0, 60)}" is not three finite numbers.`);
        if (words.length >= 7) {
          while (lists.colors.length < lists.positions.length) lists.colors.push(NaN);
          lists.colors.push(toNumber(words[4]), toNumber(words[5]), toNumber(words[6]));
        }
        return void lists.positions.push(...point);
      }
      case 'vt':
        return void lists.uvs.push(toNumber(words[1]), toNumber(words[2] ?? '0'));
      case 'vn':
        return void lists.normals.push(toNumber(words[1]), toNumber(words[2]), toNumber(words[3]));
      case 'f':
        return addFace(words, line);
      case 'o':
      case 'g':
        return startGroup(words.slice(1).join(' '), group.material);
      case 'usemtl': {
        const name = words.slice(1).join(' ');
        if (!materials.has(name)) materials.set(name, { name, opacity: 1, seeThrough: false });
        return startGroup(group.name, materials.get(name));
      }
      case 'surf':
        return warn(line, 'a curved surface was left out. Export it as polygons.');
      case 'mtllib':
        // A space may part two names, or lie within one.
        return words
          .slice(1)
          .join(' ')
          .split(/(?<=\.mtl"?) /i)
          .forEach((name) => libraries.add(name));
      case 'l':
      case 'p':
        return context.warn('Its points and lines were left out, since only faces are read.');
      default:
        if (!HARMLESS.has(words[0].toLowerCase())) unknown.add(words[0]);
    }
  });

  const skip = (line: number): void =>
    warn(line, 'a face uses a vertex that is missing or unreadable, and was left out.');
  if (unknown.size > 0) context.warn(`Lines that start with these words were not understood: ${listNames(unknown)}.`);
  // Scanners write colours from 0 to 255, and modellers from 0 to 1.
  if (lists.colors.some((part) => part > 2)) lists.colors = lists.colors.map((part) => part / 255);
  const meshes = groups.map((each) => buildObjMesh(each, lists, skip));
  await applyLibraries(libraries, meshes, context);
  return meshes;
}
