import { closeSync, openSync, writeSync } from 'node:fs';

/** The lines of a file of about `bytes`, laid out as 3ds Max writes them. */
export type Workload = (bytes: number) => Iterable<string>;

const triple = (...values: number[]): string => values.map((value) => value.toFixed(4)).join('\t');
const padded = (value: number): string => String(value).padStart(4);

function* header(lastFrame: number): Iterable<string> {
  yield '*3DSMAX_ASCIIEXPORT\t200\r\n*COMMENT "AsciiExport Version  2.00"';
  yield `*SCENE {\r\n\t*SCENE_FIRSTFRAME 0\r\n\t*SCENE_LASTFRAME ${lastFrame}\r\n\t*SCENE_FRAMESPEED 30\r\n\t*SCENE_TICKSPERFRAME 160\r\n}`;
  yield '*MATERIAL_LIST {\r\n\t*MATERIAL_COUNT 1\r\n\t*MATERIAL 0 {\r\n\t\t*MATERIAL_NAME "ground"\r\n\t}\r\n}';
}

/** A hilly grid of `side` by `side` squares, on a node that is turned and moved. */
function* grid(id: number, side: number, hasNormals: boolean, extra: Iterable<string> = []): Iterable<string> {
  const vertices = (side + 1) ** 2;
  const faces = 2 * side * side;
  const place = (vertex: number): number[] => [vertex % (side + 1), Math.floor(vertex / (side + 1))];
  const corners = (face: number): number[] => {
    const first = Math.floor(face / 2) + Math.floor(face / 2 / side);
    return face % 2 ? [first, first + side + 2, first + side + 1] : [first, first + 1, first + side + 2];
  };
  const normal = (vertex: number): string => {
    const [x, y] = place(vertex);
    const [slopeX, slopeY] = [0.3 * Math.cos(x * 0.3), -0.2 * Math.sin(y * 0.2)];
    const length = Math.hypot(slopeX, slopeY, 1);
    return triple(-slopeY / length, slopeX / length, 1 / length);
  };
  yield `*GEOMOBJECT {\r\n\t*NODE_NAME "Grid${id}"\r\n\t*NODE_TM {\r\n\t\t*NODE_NAME "Grid${id}"`;
  const rows = [triple(0, 1, 0), triple(-1, 0, 0), triple(0, 0, 1), triple(0, 0, id)];
  for (const [row, text] of rows.entries()) yield `\t\t*TM_ROW${row} ${text}`;
  yield `\t}\r\n\t*MESH {\r\n\t\t*TIMEVALUE 0\r\n\t\t*MESH_NUMVERTEX ${vertices}\r\n\t\t*MESH_NUMFACES ${faces}\r\n\t\t*MESH_VERTEX_LIST {`;
  for (let i = 0; i < vertices; i++) {
    const [x, y] = place(i);
    yield `\t\t\t*MESH_VERTEX ${padded(i)}\t${triple(x, y, id + Math.sin(x * 0.3) + Math.cos(y * 0.2))}`;
  }
  yield '\t\t}\r\n\t\t*MESH_FACE_LIST {';
  for (let i = 0; i < faces; i++) {
    const [a, b, c] = corners(i).map(padded);
    yield `\t\t\t*MESH_FACE ${padded(i)}:    A: ${a} B: ${b} C: ${c} AB:    1 BC:    1 CA:    0\t *MESH_SMOOTHING 1 \t*MESH_MTLID 0`;
  }
  yield `\t\t}\r\n\t\t*MESH_NUMTVERTEX ${vertices}\r\n\t\t*MESH_TVERTLIST {`;
  for (let i = 0; i < vertices; i++)
    yield `\t\t\t*MESH_TVERT ${i}\t${triple(...place(i).map((value) => value / side), 0)}`;
  yield `\t\t}\r\n\t\t*MESH_NUMTVFACES ${faces}\r\n\t\t*MESH_TFACELIST {`;
  for (let i = 0; i < faces; i++) yield `\t\t\t*MESH_TFACE ${i}\t${corners(i).join('\t')}`;
  yield '\t\t}';
  if (hasNormals) {
    yield '\t\t*MESH_NORMALS {';
    for (let i = 0; i < faces; i++) {
      yield `\t\t\t*MESH_FACENORMAL ${i}\t${normal(corners(i)[0])}`;
      for (const vertex of corners(i)) yield `\t\t\t\t*MESH_VERTEXNORMAL ${vertex}\t${normal(vertex)}`;
    }
    yield '\t\t}';
  }
  yield '\t}';
  yield* extra;
  yield '\t*MATERIAL_REF 0\r\n}';
}

function* samples(id: number, frames: number): Iterable<string> {
  yield `\t*TM_ANIMATION {\r\n\t\t*NODE_NAME "Grid${id}"\r\n\t\t*CONTROL_POS_TRACK {`;
  for (let i = 0; i <= frames; i++)
    yield `\t\t\t*CONTROL_POS_SAMPLE ${i * 160}\t${triple(i * 0.1, 9 * Math.sin(i), id)}`;
  yield '\t\t}\r\n\t\t*CONTROL_ROT_TRACK {';
  for (let i = 0; i <= frames; i++)
    yield `\t\t\t*CONTROL_ROT_SAMPLE ${i * 160}\t${triple(Math.sin(i), Math.cos(i), 0, 0.05)}`;
  yield '\t\t}\r\n\t}';
}

export const WORKLOADS = {
  *'One mesh with normals'(bytes) {
    yield* header(100);
    yield* grid(0, Math.round(Math.sqrt(bytes / 830)), true);
  },
  *'One mesh with smoothing groups'(bytes) {
    yield* header(100);
    yield* grid(0, Math.round(Math.sqrt(bytes / 400)), false);
  },
  *'Many meshes of 72 triangles'(bytes) {
    yield* header(100);
    for (let id = 0; id < bytes / 28_000; id++) yield* grid(id, 6, true);
  },
  *'Motion capture, 60 nodes'(bytes) {
    const frames = Math.round(bytes / 60 / 115);
    yield* header(frames);
    for (let id = 0; id < 60; id++) yield* grid(id, 2, true, samples(id, frames));
  },
} satisfies Record<string, Workload>;

export function writeLines(path: string, lines: Iterable<string>): void {
  const file = openSync(path, 'w');
  let pending = '';
  for (const line of lines) {
    pending += `${line}\r\n`;
    if (pending.length < 1 << 16) continue;
    writeSync(file, pending);
    pending = '';
  }
  writeSync(file, pending);
  closeSync(file);
}
