// Small ASE files, spelt out without the package's writer.
export const HEADER = '*3DSMAX_ASCIIEXPORT 200\n';
export const SCENE =
  '*SCENE {\n*SCENE_FIRSTFRAME 0\n*SCENE_LASTFRAME 30\n*SCENE_FRAMESPEED 30\n*SCENE_TICKSPERFRAME 160\n}\n';
export const TRIANGLE = ['0.0 0.0 0.0', '2.5 0.0 0.0', '0.0 3.25 0.0'];
const IDENTITY = ['1 0 0', '0 1 0', '0 0 1', '0 0 0'];

export const block = (keyword, ...lines) => `*${keyword} {\n${lines.flat().join('\n')}\n}`;
export const rows = (keyword, values) => values.map((value, i) => `*${keyword} ${i} ${value}`);
export const transform = (name, matrix = IDENTITY) =>
  block(
    'NODE_TM',
    `*NODE_NAME "${name}"`,
    matrix.map((row, i) => `*TM_ROW${i} ${row}`),
  );

export const mesh = (vertices = TRIANGLE, faces = ['A: 0 B: 1 C: 2'], ...more) =>
  block(
    'MESH',
    block('MESH_VERTEX_LIST', rows('MESH_VERTEX', vertices)),
    block('MESH_FACE_LIST', rows('MESH_FACE', faces)),
    ...more,
  );

export const uvs = (values, faces = ['0 1 2']) => [
  block('MESH_TVERTLIST', rows('MESH_TVERT', values)),
  block('MESH_TFACELIST', rows('MESH_TFACE', faces)),
];

export function object(name, { kind = 'GEOMOBJECT', parent = undefined, matrix = IDENTITY } = {}, ...more) {
  return block(
    kind,
    `*NODE_NAME "${name}"`,
    parent ? `*NODE_PARENT "${parent}"` : [],
    transform(name, matrix),
    ...more,
  );
}

export const helper = (name, options = {}, ...more) => object(name, { ...options, kind: 'HELPEROBJECT' }, ...more);
export const file = (...blocks) => `${HEADER}${SCENE}${blocks.join('\n')}\n`;
export const materials = (...bodies) =>
  block(
    'MATERIAL_LIST',
    bodies.map((body, i) => block(`MATERIAL ${i}`, body)),
  );
export const track = (name, keyword, keys) =>
  block(
    name,
    keys.map((key) => `*${keyword} ${key}`),
  );
export const positions = (...keys) => track('CONTROL_POS_TRACK', 'CONTROL_POS_SAMPLE', keys);
export const rotations = (...keys) => track('CONTROL_ROT_TRACK', 'CONTROL_ROT_SAMPLE', keys);
export const scales = (...keys) => track('CONTROL_SCALE_TRACK', 'CONTROL_SCALE_SAMPLE', keys);
export const animation = (...tracks) => block('TM_ANIMATION', ...tracks);

const SKIN = [
  block('BONE_LIST', block('BONE 0', '*BONE_NAME "arm"'), block('BONE 1', '*BONE_NAME "hand"')),
  block(
    'MESH_WVERTEXS',
    block('MESH_WEIGHT 0', '*BONE_BLENGING_WEIGHT 0 1'),
    block('MESH_WEIGHT 1', '*BONE_BLENGING_WEIGHT 0 1', '*BONE_BLENGING_WEIGHT 1 3'),
  ),
];

/** A file with something of every kind in it. */
export const EVERYTHING = file(
  materials([
    '*MATERIAL_NAME "both"',
    '*NUMSUBMTLS 2',
    block('SUBMATERIAL 0', '*MATERIAL_NAME "red"', '*MATERIAL_DIFFUSE 1 0 0', '*MATERIAL_TWOSIDED'),
    block(
      'SUBMATERIAL 1',
      '*MATERIAL_NAME "wood"',
      '*MATERIAL_TRANSPARENCY 0.25',
      block('MAP_DIFFUSE', '*BITMAP "C:\\art\\Wood.png"', '*UVW_U_TILING 2', '*UVW_ANGLE 0.5'),
    ),
  ]),
  block(
    'GROUP "limb"',
    helper('limb'),
    helper(
      'arm',
      { parent: 'limb', matrix: ['1 0 0', '0 1 0', '0 0 1', '1 2 3'] },
      animation(positions('0 1 2 3', '4800 4 2 3'), rotations('0 0 0 1 0', '2400 0 0 1 1', '4800 1 0 0 1')),
    ),
    helper(
      'hand',
      { parent: 'arm', matrix: ['0 1 0', '-1 0 0', '0 0 1', '3 2 3'] },
      animation(
        track('CONTROL_POS_TCB', 'CONTROL_TCB_POS_KEY', [
          '0 2 0 0 0 0 0 0 0',
          '1600 2 1 0 0 0 0 0 0',
          '4800 0 1 2 0 0 0 0 0',
        ]),
      ),
    ),
  ),
  object(
    'plate',
    { parent: 'hand', matrix: ['-2 0 0', '0 1 0', '0 0 1', '1 1 1'] },
    mesh(
      [...TRIANGLE, '2.5 3.25 1.0'],
      ['A: 0 B: 1 C: 2 *MESH_SMOOTHING 1 *MESH_MTLID 0', 'A: 1 B: 3 C: 2 *MESH_SMOOTHING 1 *MESH_MTLID 1'],
      uvs(['0 0 0', '1 0 0', '0 1 0', '1 1 0'], ['0 1 2', '1 3 2']),
      block('MESH_MAPPINGCHANNEL 3', uvs(['0.5 0.5 0'], ['0 0 0', '0 0 0'])),
      block('MESH_CVERTLIST', rows('MESH_VERTCOL', ['1 0.5 0'])),
      block('MESH_CFACELIST', rows('MESH_CFACE', ['0 0 0', '0 0 0'])),
    ),
    '*MATERIAL_REF 0',
  ),
  object(
    'leaning',
    { parent: 'arm', matrix: ['1 0 0', '0.5 1 0', '0 0 2', '0 0 0'] },
    mesh(),
    '*WIREFRAME_COLOR 0 1 0',
  ),
  object('swelling', {}, mesh(), animation(scales('0 1 1 1 0 0 1 0.5', '4800 3 1 1 0 0 1 0.5'))),
  object('sleeve', { matrix: ['1 0 0', '0 1 0', '0 0 1', '0 0 5'] }, mesh(), SKIN),
  object(
    'flag',
    {},
    mesh(),
    block(
      'MESH_ANIMATION',
      [0, 1, 4].map((z, i) => mesh([TRIANGLE[0], TRIANGLE[1], `0 3.25 ${z}`], undefined, `*TIMEVALUE ${i * 2400}`)),
    ),
  ),
  object('path', { kind: 'SHAPEOBJECT' }, block('SHAPE_LINE 0', '*SHAPE_CLOSED', rows('SHAPE_VERTEX_KNOT', TRIANGLE))),
  object(
    'eye',
    { kind: 'CAMERAOBJECT', matrix: ['1 0 0', '0 0 1', '0 -1 0', '0 -10 0'] },
    transform('eye.Target'),
    block('CAMERA_SETTINGS', '*CAMERA_NEAR 0', '*CAMERA_FAR 100', '*CAMERA_FOV 1'),
    animation('*NODE_NAME "eye.Target"', positions('0 0 0 0', '4800 5 0 2')),
  ),
  object(
    'lamp',
    { kind: 'LIGHTOBJECT', matrix: ['1 0 0', '0 1 0', '0 0 1', '0 0 9'] },
    '*LIGHT_TYPE Free',
    block('LIGHT_SETTINGS', '*LIGHT_COLOR 1 0.5 0', '*LIGHT_INTENS 2', '*LIGHT_HOTSPOT 45', '*LIGHT_FALLOFF 90'),
  ),
);

/** The WebAssembly takes only keywords in capitals, so a file in lower case shows what JavaScript alone makes of it. */
export const lowerKeywords = (text) => text.replace(/\*[A-Z3]\w+/g, (keyword) => keyword.toLowerCase());
