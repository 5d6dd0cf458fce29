// The places of the keywords that the kernel knows.

const KEYWORDS = memory.data(40 * 32);
let keywordCount = 0;

/** Stores a keyword as `startsWith` wants it. */
function keyword(name: string): usize {
  const place = KEYWORDS + 32 * keywordCount++;
  store<u8>(place, name.length);
  for (let i = 0; i < name.length; i++) store<u8>(place + i, name.charCodeAt(i), 1);
  return place;
}

export const NODE_NAME = keyword('*NODE_NAME');
// These five are only how keywords begin.
export const TM_ROW = keyword('*TM_ROW');
export const TM_POS = keyword('*TM_POS');
export const TM_ROT = keyword('*TM_ROT');
export const TM_SCALE = keyword('*TM_SCALE');
export const INHERIT = keyword('*INHERIT_');

export const TIMEVALUE = keyword('*TIMEVALUE');
export const MESH_NUMVERTEX = keyword('*MESH_NUMVERTEX');
export const MESH_NUMFACES = keyword('*MESH_NUMFACES');
export const MESH_NUMTVERTEX = keyword('*MESH_NUMTVERTEX');
export const MESH_NUMTVFACES = keyword('*MESH_NUMTVFACES');
export const MESH_NUMCVERTEX = keyword('*MESH_NUMCVERTEX');
export const MESH_NUMCVFACES = keyword('*MESH_NUMCVFACES');
export const MESH_NUMCFACES = keyword('*MESH_NUMCFACES');
export const MESH_VERTEX_LIST = keyword('*MESH_VERTEX_LIST');
export const MESH_FACE_LIST = keyword('*MESH_FACE_LIST');
export const MESH_TVERTLIST = keyword('*MESH_TVERTLIST');
export const MESH_TFACELIST = keyword('*MESH_TFACELIST');
export const MESH_CVERTLIST = keyword('*MESH_CVERTLIST');
export const MESH_CFACELIST = keyword('*MESH_CFACELIST');
export const MESH_NORMALS = keyword('*MESH_NORMALS');
export const MESH_VERTEX = keyword('*MESH_VERTEX');
export const MESH_TVERT = keyword('*MESH_TVERT');
export const MESH_TFACE = keyword('*MESH_TFACE');
export const MESH_VERTCOL = keyword('*MESH_VERTCOL');
export const MESH_CFACE = keyword('*MESH_CFACE');
export const MESH_FACE = keyword('*MESH_FACE');
export const MESH_SMOOTHING = keyword('*MESH_SMOOTHING');
export const MESH_MTLID = keyword('*MESH_MTLID');
export const MESH_VERTEXNORMAL = keyword('*MESH_VERTEXNORMAL');
export const MESH_FACENORMAL = keyword('*MESH_FACENORMAL');
export const CONTROL_POS_SAMPLE = keyword('*CONTROL_POS_SAMPLE');
export const CONTROL_ROT_SAMPLE = keyword('*CONTROL_ROT_SAMPLE');
export const CONTROL_SCALE_SAMPLE = keyword('*CONTROL_SCALE_SAMPLE');
