import { createMat4, createQuat, type Mat4Like } from '@engine/math';
import { writeLocalMatrix } from '../animation/pose';
import { sampleTracks } from '../animation/sample';
import { wholeFrameTimes } from '../animation/tracks';
import type { Pose, Timeline, Track } from '../animation/types';
import { decomposeAffine, product } from '../scene/affine';
import { bindAtRest } from '../scene/skins';
import type { MeshData, NodeData } from '../scene/types';
import { transformPoints } from '../scene/vertices';
import { matrixToZUp, TO_Z_UP } from '../scene/z-up';
import { axisAndAngle, writeAnimation } from './animation';
import type { MaterialTable } from './materials';
import { checkMeshData, writeMesh, writeSkin } from './mesh';
import { ticksOf } from './schedule';
import type { AseText } from './text';

const MATRIX_DECIMALS = 7;
const DEGREES = 180 / Math.PI;

/** What the objects of a file share while it is written. */
export interface Writing {
  text: AseText;
  nodes: NodeData[];
  /** The name under which each node is written. */
  names: string[];
  materials: MaterialTable;
  timeline: Timeline;
  tracks: Map<number, Track[]>;
  pose: Pose;
  /** The nodes that are written inside the camera or light that aims at them. */
  targets: Set<number>;
}

function keywordOf({ kind, mesh, lines, camera, light }: NodeData): string {
  if (camera) return 'CAMERAOBJECT';
  if (light) return 'LIGHTOBJECT';
  if (mesh || kind === 'mesh') return 'GEOMOBJECT';
  return lines || kind === 'shape' ? 'SHAPEOBJECT' : 'HELPEROBJECT';
}

export function writeObject(writing: Writing, index: number): void {
  const { text, nodes, names } = writing;
  const node = nodes[index];
  const target = node.target !== undefined && writing.targets.has(node.target) ? node.target : undefined;
  const members = target === undefined ? [index] : [index, target];
  text.block(keywordOf(node), () => {
    text.name('NODE_NAME', names[index]);
    if (node.parent >= 0) text.name('NODE_PARENT', names[node.parent]);
    if (node.camera) text.line('CAMERA_TYPE', target === undefined ? 'Free' : 'Target');
    if (node.light) {
      const types = { point: 'Omni', directional: 'Directional', spot: target === undefined ? 'Free' : 'Target' };
      text.line('LIGHT_TYPE', types[node.light.type]);
    }
    for (const member of members) writeTransform(text, names[member], nodes[member]);
    writeSettings(text, node);
    writeLines(text, node);
    if (node.mesh) writeGeometry(writing, index, bindAtRest(nodes, node, node.mesh));
    if (node.castsShadows !== undefined && !node.light) text.line('PROP_CASTSHADOW', Number(node.castsShadows));
    if (node.receivesShadows !== undefined) text.line('PROP_RECVSHADOW', Number(node.receivesShadows));
    for (const member of members) {
      const tracks = writing.tracks.get(member) ?? [];
      const motion = {
        index: member,
        node: nodes[member],
        parent: nodes[nodes[member].parent],
        tracks,
        rest: writing.pose.rest,
      };
      writeAnimation(text, names[member], motion, writing.timeline);
    }
    const { reference } = writing.materials.useOf(node);
    if (reference !== undefined) text.line('MATERIAL_REF', reference);
    if (node.color) text.color('WIREFRAME_COLOR', node.color);
  });
}

function writeTransform(text: AseText, name: string, node: NodeData): void {
  const matrix = matrixToZUp(node);
  const { rotation, scale, scaleAxis } = decomposeAffine(matrix);
  const [turn, axisTurn] = [rotation, scaleAxis].map((quaternion) => axisAndAngle(createQuat(), quaternion));
  text.block('NODE_TM', () => {
    text.name('NODE_NAME', name);
    for (const part of ['POS', 'ROT', 'SCL']) text.line(`INHERIT_${part}`, 0, 0, 0);
    for (let row = 0; row < 4; row++) text.line(`TM_ROW${row}`, text.numbers(matrix, row * 4, 3, MATRIX_DECIMALS));
    text.line('TM_POS', text.numbers(matrix, 12, 3));
    text.line('TM_ROTAXIS', text.numbers(turn, 0, 3));
    text.line('TM_ROTANGLE', turn[3]);
    text.line('TM_SCALE', Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
    text.line('TM_SCALEAXIS', text.numbers(axisTurn, 0, 3));
    text.line('TM_SCALEAXISANG', axisTurn[3]);
  });
}

function writeSettings(text: AseText, { camera, light, castsShadows }: NodeData): void {
  if (camera) {
    text.block('CAMERA_SETTINGS', () => {
      text.line('CAMERA_NEAR', camera.near);
      text.line('CAMERA_FAR', camera.far);
      text.line('CAMERA_FOV', camera.fov);
    });
  }
  if (!light) return;
  if (castsShadows !== undefined) text.line('LIGHT_SHADOWS', castsShadows ? 'Mapped' : 'Off');
  text.line('LIGHT_USELIGHT', Number(light.enabled));
  text.block('LIGHT_SETTINGS', () => {
    text.color('LIGHT_COLOR', light.color);
    text.line('LIGHT_INTENS', light.intensity);
    text.line('LIGHT_HOTSPOT', light.innerAngle * DEGREES);
    text.line('LIGHT_FALLOFF', light.outerAngle * DEGREES);
    if (light.range !== undefined) text.line('LIGHT_ATTNEND', light.range);
  });
}

function writeLines(text: AseText, { lines, worldMatrix }: NodeData): void {
  if (lines) text.line('SHAPE_LINECOUNT', lines.length);
  lines?.forEach(({ points, closed }, line) => {
    const world = transformPoints(product(TO_Z_UP, worldMatrix), points);
    text.block(`SHAPE_LINE ${line}`, () => {
      if (closed) text.line('SHAPE_CLOSED');
      text.line('SHAPE_VERTEXCOUNT', world.length / 3);
      const start = `${text.indent}*SHAPE_VERTEX_KNOT`;
      text.rows(world.length / 3, (out, point) =>
        out.ascii(`${start} ${point} ${text.numbers(world, point * 3, 3)}\n`),
      );
    });
  });
}

function writeGeometry(writing: Writing, index: number, mesh: MeshData): void {
  const { text, nodes, timeline, pose } = writing;
  const node = nodes[index];
  const { ids } = writing.materials.useOf(node);
  checkMeshData(node, mesh);
  writeMesh(text, mesh, {
    shape: mesh,
    world: node.worldMatrix,
    tick: timeline.firstFrame * timeline.ticksPerFrame,
    ids,
  });
  if (mesh.skin) writeSkin(text, mesh.skin, writing.names);
  const { frames } = mesh;
  const track = writing.tracks.get(index)?.find(({ property }) => property === 'vertexFrame');
  if (!frames || !track) return;
  text.block('MESH_ANIMATION', () => {
    for (const [tick, time] of ticksOf(wholeFrameTimes(track), timeline)) {
      let world: Mat4Like = createMat4();
      for (let link = index; link >= 0; link = nodes[link].parent) {
        sampleTracks(writing.tracks.get(link) ?? [], time, pose);
        world = product(writeLocalMatrix(pose, link, createMat4()), world);
      }
      const frame = Math.min(pose.vertexFrames[index], frames.length - 1);
      const [before, after] = [Math.floor(frame), Math.ceil(frame)].map((whole) => frames[whole] ?? mesh);
      const mix = (from: Float32Array, to: Float32Array): Float32Array =>
        from.map((value, i) => value + (to[i] - value) * (frame - Math.floor(frame)));
      const shape = { positions: mix(before.positions, after.positions), normals: mix(before.normals, after.normals) };
      writeMesh(text, mesh, { shape, world, tick, ids });
    }
  });
}
