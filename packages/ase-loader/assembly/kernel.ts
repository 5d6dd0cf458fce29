export { CONTROL_POS_SAMPLE, CONTROL_ROT_SAMPLE, CONTROL_SCALE_SAMPLE } from './keywords';
export { MESH_CFACE, MESH_FACE, MESH_TFACE, MESH_TVERT, MESH_VERTCOL, MESH_VERTEX } from './keywords';
export { buildMesh } from './mesh';
export { readMesh } from './mesh-lists';
export { faceCount, scanFaces, scanKeys, scanNormals, scanValues, stop } from './rows';
export { readSamples, writeTimes } from './samples';
export { readTransform } from './transform';
// Exported only to keep them out of line: V8 optimises a function between its calls, never within one.
export { cornersMatch } from './mesh';
export { readUsualRow } from './usual-rows';
export { readDecimals, readFace } from './words';
export { addFaces } from './smooth-normals';
