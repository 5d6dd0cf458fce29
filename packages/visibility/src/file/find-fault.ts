import { MOST_DEPTH } from '../query/box-search';
import { rowWords, type DoorTables, type Tables } from '../tables';

/** What is wrong with tables from a file, if anything. With sound ones, no query reads out of range or runs for ever. */
export function findFault(tables: Tables, doors: unknown): string | undefined {
  const cells = tables.cellRows?.length;
  const chunks = tables.chunkMeshes?.length;
  const cuts = tables.cutAxes?.length;
  const planes = tables.planes?.length / 4;
  const rows = tables.beyondBoxes?.length / 6;
  const shapes: Record<Exclude<keyof Tables, keyof DoorTables>, ArrayShape> = {
    chunkMeshes: [Uint32Array, chunks],
    chunkStarts: [Uint32Array, chunks + 1],
    chunkTriangles: [Uint32Array, tables.chunkStarts?.[chunks]],
    chunkBoxes: [Float64Array, 6 * chunks],
    boxes: [Float64Array, 12],
    cutAxes: [Uint8Array, cuts],
    cutPlaces: [Float64Array, cuts],
    cutChildren: [Int32Array, 2 * cuts],
    regionStarts: [Uint32Array, cuts + 2],
    regionRoots: [Int32Array, cuts + 1],
    planes: [Float32Array, 4 * planes],
    planeChildren: [Int32Array, 2 * planes],
    cellBoxes: [Float64Array, 6 * cells],
    cellRows: [Int32Array, cells],
    rows: [Uint32Array, rows * rowWords(cells, chunks)],
    beyondBoxes: [Float64Array, 6 * rows],
  };
  const misfit = findMisfit(tables, shapes) ?? findDoorFault(tables, doors);
  if (misfit) return misfit;

  if (!isRising(tables.chunkStarts)) return 'its chunks overlap';
  if (!isRising(tables.regionStarts) || tables.regionStarts[cuts + 1] !== cells) return 'its regions overlap';
  if (tables.cellRows.some((row) => row < -1 || row >= rows)) return 'a cell has no row';
  if (tables.cutAxes.some((axis) => axis > 2) || !isTree(tables.cutChildren, cuts + 1, MOST_DEPTH - 1)) {
    return 'its cuts are not a tree';
  }
  if (tables.regionRoots.some((root) => root >= planes || ~root >= cells) || !isTree(tables.planeChildren, cells)) {
    return 'its planes are not a tree';
  }
  return undefined;
}

type ArrayShape = [type: { name: string }, length: number | undefined];

function findMisfit(tables: Tables, shapes: Record<string, ArrayShape>): string | undefined {
  for (const [name, [type, length]] of Object.entries(shapes)) {
    const array = tables[name as keyof Tables];
    if (array?.[Symbol.toStringTag] !== type.name || array.length !== length) return `its ${name} do not fit the rest`;
  }
  return undefined;
}

function findDoorFault(tables: Tables, doors: unknown): string | undefined {
  if (!Array.isArray(doors) || doors.some((name) => typeof name !== 'string')) return 'its doors have no names';
  if (doors.length === 0 && !tables.doorStarts && !tables.meshDoors) return undefined;
  const { doorStarts, doorCells, meshDoors, cellRows, rows } = tables as Required<Tables>;
  const misfit = findMisfit(tables, {
    shutRows: [Uint32Array, rows.length],
    doorStarts: [Uint32Array, doors.length + 1],
    doorCells: [Uint32Array, doorStarts?.[doors.length]],
    meshDoors: [Int32Array, meshDoors?.length],
  });
  if (misfit) return misfit;
  const isSound =
    doorStarts.every((start) => start <= doorCells.length) &&
    doorCells.every((cell) => cell < cellRows.length) &&
    meshDoors.every((door) => door >= -1 && door < doors.length);
  return isSound ? undefined : 'its doors lead nowhere';
}

function isRising(starts: Uint32Array): boolean {
  return starts.every((start, i) => (i === 0 ? start === 0 : start > starts[i - 1]));
}

/** Each node has one parent, which comes before it. */
function isTree(children: Int32Array, leafCount: number, mostDepth = Infinity): boolean {
  const depths = new Uint32Array(children.length / 2);
  return children.every((child, branch) => {
    if (child < 0) return ~child < leafCount;
    const parent = branch >> 1;
    if (child <= parent || depths[child] !== 0) return false;
    depths[child] = depths[parent] + 1;
    return depths[child] < mostDepth;
  });
}
