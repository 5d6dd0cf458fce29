const OBJECTS = ['GEOMOBJECT', 'HELPEROBJECT', 'SHAPEOBJECT', 'CAMERAOBJECT', 'LIGHTOBJECT', 'GROUP'] as const;
const UV_SET = ['MESH_NUMTVERTEX', 'MESH_TVERTLIST', 'MESH_NUMTVFACES', 'MESH_TFACELIST'] as const;

/** The keyword of each map of a material. */
export const MAP_SLOTS = {
  MAP_DIFFUSE: 'diffuse',
  MAP_AMBIENT: 'ambient',
  MAP_SPECULAR: 'specular',
  MAP_SHINE: 'glossiness',
  MAP_SHINESTRENGTH: 'specularLevel',
  MAP_SELFILLUM: 'selfIllumination',
  MAP_OPACITY: 'opacity',
  MAP_FILTERCOLOR: 'filter',
  MAP_BUMP: 'bump',
  MAP_REFLECT: 'reflection',
  MAP_REFRACT: 'refraction',
} as const;

/** What the keys of each kind of track move, and how they are joined. */
export const TRACKS = {
  CONTROL_POS_TRACK: ['position', 'sampled'],
  CONTROL_POS_LINEAR: ['position', 'linear'],
  CONTROL_POS_TCB: ['position', 'tcb'],
  CONTROL_POS_BEZIER: ['position', 'bezier'],
  CONTROL_ROT_TRACK: ['rotation', 'sampled'],
  CONTROL_ROT_LINEAR: ['rotation', 'linear'],
  CONTROL_ROT_TCB: ['rotation', 'tcb'],
  CONTROL_ROT_BEZIER: ['rotation', 'bezier'],
  CONTROL_SCALE_TRACK: ['scale', 'sampled'],
  CONTROL_SCALE_LINEAR: ['scale', 'linear'],
  CONTROL_SCALE_TCB: ['scale', 'tcb'],
  CONTROL_SCALE_BEZIER: ['scale', 'bezier'],
} as const;

function keysOf<T extends object>(table: T): (keyof T)[] {
  return Object.keys(table) as (keyof T)[];
}

/** The keywords that are read in each kind of block. Any other keyword is skipped, with its block. */
// prettier-ignore
const GRAMMAR = {
  file: ['3DSMAX_ASCIIEXPORT', 'COMMENT', 'SCENE', 'MATERIAL_LIST', 'MESH_SOFTSKINVERTS', ...OBJECTS],
  scene: [
    'SCENE_FIRSTFRAME', 'SCENE_LASTFRAME', 'SCENE_FRAMESPEED', 'SCENE_TICKSPERFRAME',
    'SCENE_BACKGROUND_STATIC', 'SCENE_AMBIENT_STATIC',
  ],
  materials: ['MATERIAL_COUNT', 'MATERIAL'],
  material: [
    'MATERIAL_NAME', 'MATERIAL_AMBIENT', 'MATERIAL_DIFFUSE', 'MATERIAL_SPECULAR', 'MATERIAL_SHINE',
    'MATERIAL_SHINESTRENGTH', 'MATERIAL_TRANSPARENCY', 'MATERIAL_SELFILLUM', 'MATERIAL_TWOSIDED',
    'NUMSUBMTLS', 'SUBMATERIAL', ...keysOf(MAP_SLOTS),
  ],
  map: [
    'BITMAP', 'MAP_AMOUNT', 'MAP_GENERIC', 'UVW_U_OFFSET', 'UVW_V_OFFSET', 'UVW_U_TILING', 'UVW_V_TILING', 'UVW_ANGLE',
  ],
  group: OBJECTS,
  object: [
    'NODE_NAME', 'NODE_PARENT', 'NODE_TM', 'TM_ANIMATION', 'MESH', 'MESH_ANIMATION', 'MATERIAL_REF',
    'WIREFRAME_COLOR', 'PROP_CASTSHADOW', 'PROP_RECVSHADOW', 'SHAPE_LINE', 'CAMERA_SETTINGS',
    'LIGHT_TYPE', 'LIGHT_USELIGHT', 'LIGHT_SHADOWS', 'LIGHT_SETTINGS', 'BONE_LIST', 'MESH_WVERTEXS', 'MESH_WEIGHTS',
  ],
  transform: ['NODE_NAME', 'TM_ROW0', 'TM_ROW1', 'TM_ROW2', 'TM_ROW3'],
  settings: [
    'TIMEVALUE', 'CAMERA_NEAR', 'CAMERA_FAR', 'CAMERA_FOV',
    'LIGHT_COLOR', 'LIGHT_INTENS', 'LIGHT_HOTSPOT', 'LIGHT_FALLOFF', 'LIGHT_ATTNEND',
  ],
  line: ['SHAPE_CLOSED', 'SHAPE_VERTEX_KNOT', 'SHAPE_VERTEX_INTERP'],
  mesh: [
    'TIMEVALUE', 'MESH_NUMVERTEX', 'MESH_VERTEX_LIST', 'MESH_NUMFACES', 'MESH_FACE_LIST', ...UV_SET,
    'MESH_MAPPINGCHANNEL', 'MESH_FACEMAPLIST', 'MESH_NUMCVERTEX', 'MESH_CVERTLIST', 'MESH_NUMCVFACES',
    'MESH_CFACELIST', 'MESH_NORMALS', 'BONE_LIST', 'MESH_WVERTEXS', 'MESH_WEIGHTS',
  ],
  channel: UV_SET,
  rows: ['MESH_VERTEX', 'MESH_TVERT', 'MESH_TFACE', 'MESH_VERTCOL', 'MESH_CFACE'],
  faces: ['MESH_FACE', 'MESH_SMOOTHING', 'MESH_MTLID'],
  faceMaps: ['MESH_FACEMAP'],
  faceMap: ['MESH_FACEMAPVERT'],
  normals: ['MESH_FACENORMAL', 'MESH_VERTEXNORMAL'],
  frames: ['MESH'],
  animation: ['NODE_NAME', ...keysOf(TRACKS)],
  keys: [
    'CONTROL_POS_SAMPLE', 'CONTROL_POS_KEY', 'CONTROL_TCB_POS_KEY', 'CONTROL_BEZIER_POS_KEY',
    'CONTROL_ROT_SAMPLE', 'CONTROL_ROT_KEY', 'CONTROL_TCB_ROT_KEY', 'CONTROL_BEZIER_ROT_KEY',
    'CONTROL_SCALE_SAMPLE', 'CONTROL_SCALE_KEY', 'CONTROL_TCB_SCALE_KEY', 'CONTROL_BEZIER_SCALE_KEY',
  ],
  skin: ['MESH_NUMVERTEX', 'MESH_BONE_LIST', 'MESH_BONE_VERTEX_LIST'],
  bones: ['BONE', 'MESH_BONE_NAME'],
  bone: ['BONE_NAME'],
  weights: ['MESH_WEIGHT', 'MESH_BONE_VERTEX'],
  weight: ['BONE_BLENGING_WEIGHT', 'BONE_BLENDING_WEIGHT'],
} as const;

export type Block = keyof typeof GRAMMAR;
export type KeywordIn<B extends Block> = (typeof GRAMMAR)[B][number];
export type Keyword = KeywordIn<Block>;

/** A keyword, and a bit for each kind of block that it belongs to. */
export interface Entry {
  keyword: Keyword;
  hash: number;
  blocks: number;
}

/** For each byte that can be in a keyword, its capital; otherwise 0. */
export const KEYWORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte);
  return /\w/.test(letter) ? letter.toUpperCase().charCodeAt(0) : 0;
});

/** Adds a byte to a keyword's hash, which starts at 0. */
export function hashByte(hash: number, byte: number): number {
  return (Math.imul(hash, 16777619) + byte) | 0;
}

/** One bit for each kind of block. */
export const BLOCK_BITS = Object.fromEntries(keysOf(GRAMMAR).map((block, i) => [block, 1 << i])) as Record<
  Block,
  number
>;

const SLOTS = 1024;
const table = buildTable();

function buildTable(): (Entry | undefined)[] {
  const entries = new Array<Entry | undefined>(SLOTS).fill(undefined);
  for (const block of keysOf(GRAMMAR)) {
    for (const keyword of GRAMMAR[block]) {
      const hash = [...keyword].reduce((sum, letter) => hashByte(sum, letter.charCodeAt(0)), 0);
      (entries[findSlot(entries, hash)] ??= { keyword, hash, blocks: 0 }).blocks |= BLOCK_BITS[block];
    }
  }
  return entries;
}

function findSlot(entries: (Entry | undefined)[], hash: number): number {
  let slot = hash & (SLOTS - 1);
  for (let entry = entries[slot]; entry !== undefined && entry.hash !== hash; entry = entries[slot]) {
    slot = (slot + 1) & (SLOTS - 1);
  }
  return slot;
}

/** Finds a keyword by hash and length, so that reading one makes no string. */
export function findKeyword(hash: number, length: number): Entry | undefined {
  const entry = table[findSlot(table, hash)];
  return entry !== undefined && entry.keyword.length === length ? entry : undefined;
}
