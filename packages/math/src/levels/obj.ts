import { EngineError } from '../engine-error';
import { tooManyTriangles, type Level, type LevelMaterial } from './level';
import { buildObjMesh, type ObjGroup, type ObjLists } from './obj-mesh';

const MAX_FACE_CORNERS = 10_000;
const MAX_WARNINGS = 20;

/** Accepts a decimal comma, a comma left between numbers, and a typographic minus. NaN for anything else. */
function toNumber(word: string | undefined): number {
  const plain = Number(word);
  const value = Number.isNaN(plain)
    ? Number(word?.replace(/[,;]$/, '').replace(',', '.').replace('\u2212', '-') || NaN)
    : plain;
  return Number.isFinite(Math.fround(value)) ? value : NaN;
}

/** OBJ counts from 1, or back from the latest entry when negative. Gives -1 for no entry. */
function toIndex(word: string | undefined, count: number): number {
  const number = Number(word);
  return Number.isInteger(number) && number !== 0 ? Math.max(-1, number < 0 ? count + number : number - 1) : -1;
}

/** Calls `visit` with the words of each statement, and the line that it starts on. */
function forEachStatement(text: string, visit: (words: string[], line: number) => void): void {
  const end = text.indexOf('\x1a'); // The end-of-file byte of DOS.
  const lines = (end < 0 ? text : text.slice(0, end)).split(/\r{0,2}\n|\r/);
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    let words = wordsOf(lines[i]);
    // Only lists of numbers run on: a name or a path may well end in a backslash.
    while (/^(f|v[tn]?)$/i.test(words[0]) && words[words.length - 1].endsWith('\\') && i + 1 < lines.length) {
      const last = (words.pop() as string).slice(0, -1);
      words = [...words, last, ...wordsOf(lines[++i])].filter(Boolean);
      if (words.length > MAX_FACE_CORNERS + 1) break;
    }
    visit(words, line);
  }
}

function wordsOf(line: string): string[] {
  const comment = line.search(/(^|\s)#/);
  return (comment < 0 ? line : line.slice(0, comment)).trim().split(/\s+/);
}

export function readObj(text: string, maxTriangles: number): Level {
  const lists: ObjLists = { positions: [], uvs: [], normals: [] };
  const materials = new Map<string, LevelMaterial>();
  const groups: ObjGroup[] = [];
  const warnings: string[] = [];
  let group: ObjGroup = { name: '', corners: [], faceSizes: [], faceLines: [] };
  let triangles = 0;

  const warn = (line: number, message: string): void => {
    if (warnings.length < MAX_WARNINGS) warnings.push(`Line ${line}: ${message}`);
    else warnings[MAX_WARNINGS] = 'More lines have faults than are listed here.';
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
    }
  });

  const skip = (line: number): void =>
    warn(line, 'a face uses a vertex that is missing or unreadable, and was left out.');
  return { meshes: groups.map((each) => buildObjMesh(each, lists, skip)), warnings };
}
