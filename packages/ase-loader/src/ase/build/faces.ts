import type { Report } from '../../read/report';
import type { CornerAttribute } from '../../read/smooth-normals';
import type { CornerList, MeshBlock } from '../blocks/mesh';
import { FACE_GROUPS, FACE_MATERIAL, FACE_OFFSET } from '../kernel/layout';

/** The faces of a mesh whose vertices all exist, in the file's winding. */
export interface Faces {
  /** The row of each in the file's face list. */
  rows: Int32Array;
  /** Three rows of the vertex list for each. */
  triangles: Int32Array;
  groups: Int32Array;
  materialIds: Int32Array;
}

export function checkFaces({ vertices, faces }: MeshBlock, report: Report): Faces {
  vertices.finish('vertices', report);
  faces.finish('faces', report);
  const { data, width } = faces;
  const rows = new Int32Array(faces.count);
  const triangles = new Int32Array(faces.count * 3);
  const groups = new Int32Array(faces.count);
  const materialIds = new Int32Array(faces.count);
  let count = 0;
  for (let row = 0; row < faces.count; row++) {
    const at = row * width;
    const a = (triangles[count * 3] = vertices.rowOf(data[at]));
    const b = (triangles[count * 3 + 1] = vertices.rowOf(data[at + 1]));
    const c = (triangles[count * 3 + 2] = vertices.rowOf(data[at + 2]));
    if ((a | b | c) < 0) {
      report.warn('BAD_INDEX', data[at + FACE_OFFSET], 'This face names a vertex that is not there, and was dropped.');
      continue;
    }
    groups[count] = data[at + FACE_GROUPS];
    materialIds[count] = data[at + FACE_MATERIAL];
    rows[count++] = row;
  }
  return {
    rows: rows.subarray(0, count),
    triangles: triangles.subarray(0, count * 3),
    groups: groups.subarray(0, count),
    materialIds: materialIds.subarray(0, count),
  };
}

/** The UV or colour of each corner. `what` names them in warnings. */
export function resolveCorners(
  { values, faces }: CornerList,
  what: string,
  mesh: MeshBlock,
  { rows, triangles }: Faces,
  report: Report,
): CornerAttribute | undefined {
  values.finish(`${what}s`, report);
  faces.finish(`${what} faces`, report);
  if (values.count === 0) return undefined;
  const used = values.data.subarray(0, values.count * values.width);
  if (faces.count === 0) {
    if (values.count === mesh.vertices.count) return { values: used, corners: triangles.slice() };
    report.warn('BAD_INDEX', values.offset, `No faces use these ${what}s, so they were dropped.`);
    return undefined;
  }
  const corners = new Int32Array(triangles.length).fill(-1);
  let unlisted = 0;
  for (let face = 0; face < rows.length; face++) {
    const at = faces.rowOf(mesh.faces.idOf(rows[face])) * faces.width;
    if (at < 0) {
      unlisted++;
      continue;
    }
    let signs = 0;
    for (let k = 0; k < 3; k++) signs |= corners[face * 3 + k] = values.rowOf(faces.data[at + k]);
    if (signs < 0)
      report.warn('BAD_INDEX', faces.data[at + FACE_OFFSET], `This face names a ${what} that is not there.`);
  }
  if (unlisted > 0)
    report.warn('BAD_INDEX', faces.offset, `${unlisted} faces are missing from this list of ${what} faces.`);
  return { values: used, corners };
}
