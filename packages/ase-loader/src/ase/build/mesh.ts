import type { Mat4Like } from '@engine/math';
import { createTrack } from '../../animation/tracks';
import type { Motion } from '../../controllers/motion';
import { secondsAt, type TrackContext } from '../../controllers/types';
import { buildMesh, type SourceMesh, type SourceShape } from '../../read/build-mesh';
import { createPart, sortByMaterial } from '../../read/parts';
import { quote } from '../../read/report';
import { buildSkin } from '../../read/skin';
import { isSingular } from '../../scene/affine';
import type { MeshData } from '../../scene/types';
import { isMirror, reverseTriangles, transformPoints } from '../../scene/vertices';
import { fileToLocal } from '../../scene/z-up';
import type { MaterialList } from '../blocks/materials';
import type { MeshBlock } from '../blocks/mesh';
import { rereadMesh, type ObjectBlock } from '../blocks/object';
import type { PlainMesh } from '../kernel/fast-meshes';
import { checkFaces, resolveCorners, type Faces } from './faces';
import { resolveNormals } from './normals';

/** What a mesh needs from the rest of its file. */
export interface MeshBuild extends TrackContext {
  motion: Motion;
  findBone: (name: string) => number | undefined;
}

/** Gives a node its mesh or its lines, in its own space. */
export function buildGeometry(
  object: ObjectBlock,
  index: number,
  materials: MaterialList | undefined,
  build: MeshBuild,
): void {
  const { node, lines } = object;
  const { scale, report } = build;
  if (lines) {
    const toLocal = fileToLocal(node.worldMatrix, scale);
    node.lines = lines.map(({ points, closed }) => ({ points: transformPoints(toLocal, points), closed }));
  }
  if (object.frames || object.skin) rereadMesh(object);
  if (object.plain) {
    node.mesh = addParts(object.plain, findMaterials(object, materials, build));
    return;
  }
  const mesh = object.mesh ?? object.frames?.[0];
  if (!mesh) return;
  const faces = checkFaces(mesh, report);
  if (faces.rows.length === 0) return;

  const mirrored = isMirror(node.worldMatrix);
  const shapeOf = (block: MeshBlock, world: Mat4Like): SourceShape => {
    const toLocal = fileToLocal(world, scale);
    const positions = transformPoints(toLocal, block.vertices.data, block.vertices.count);
    return { positions, normals: resolveNormals(block, faces, { positions, toLocal, mirrored }, report) };
  };
  const rest = shapeOf(mesh, node.worldMatrix);
  const frames = placeFrames(object, mesh, index, build).map(([block, world]) =>
    block === mesh ? rest : shapeOf(block, world),
  );
  const { triangles, groups, materialIds } = faces;
  const { uvs, colors } = resolveAttributes(mesh, faces, build);
  const materialOf = findMaterials(object, materials, build);
  const source = {
    positions: rest.positions,
    normals: rest.normals,
    triangles,
    groups,
    materialIds,
    uvs,
    colors,
    materialOf,
    frames,
  };
  // The file's triangles face outward in world space, so in a mirrored node's own space they face inward.
  if (mirrored) for (const corners of [faces.triangles, ...cornersOf(source)]) reverseTriangles(corners);
  const built = buildMesh(source);
  node.mesh = built.mesh;
  const skin =
    object.skin &&
    buildSkin(
      object.skin,
      { node: index, vertices: mesh.vertices, sources: built.sources, findBone: build.findBone },
      report,
    );
  if (skin) node.mesh.skin = skin;
}

function cornersOf({ uvs, colors }: SourceMesh): Int32Array[] {
  return [...uvs, ...(colors ? [colors] : [])].map(({ corners }) => corners);
}

function addParts({ mesh, materialIds }: PlainMesh, materialOf: SourceMesh['materialOf']): MeshData {
  if (typeof materialIds !== 'number') return { ...mesh, ...sortByMaterial(mesh.indices, { materialIds, materialOf }) };
  mesh.parts.push(createPart(0, mesh.indices.length, materialOf(materialIds)));
  return mesh;
}

function resolveAttributes(
  mesh: MeshBlock,
  faces: Faces,
  { report }: TrackContext,
): Pick<SourceMesh, 'uvs' | 'colors'> {
  const uvs = [...mesh.uvs].flatMap(([channel, list]) => {
    const attribute = resolveCorners(list, 'UV', mesh, faces, report);
    return attribute ? { channel, values: attribute.values, corners: attribute.corners } : [];
  });
  return {
    uvs: uvs.sort((a, b) => a.channel - b.channel),
    colors: mesh.colors && resolveCorners(mesh.colors, 'colour', mesh, faces, report),
  };
}

function findMaterials(
  { material: reference }: ObjectBlock,
  list: MaterialList | undefined,
  { report }: TrackContext,
): SourceMesh['materialOf'] {
  const material = reference && list?.get(reference.value);
  if (list && material) return (id) => list.forFace(material, id);
  if (reference)
    report.warn('BAD_INDEX', reference.offset, `There is no material ${reference.value}. The object has none.`);
  return () => undefined;
}

/**
 * Adds the track of a vertex animation, and gives each frame with its node's world matrix at that time. Frames are in
 * world space, so without that matrix the node's own motion would be applied twice.
 */
function placeFrames(object: ObjectBlock, mesh: MeshBlock, index: number, build: MeshBuild): [MeshBlock, Mat4Like][] {
  const { clock, motion, report } = build;
  const { node, frames } = object;
  if (!frames) return [];
  const timed = frames.flatMap((frame, i) => {
    if (frame.vertices.count === mesh.vertices.count)
      return { frame, time: secondsAt(frame.tick ?? i * clock.ticksPerFrame, clock) };
    const cause = `This frame of ${quote(node.name)} has ${frame.vertices.count} vertices, not ${mesh.vertices.count}`;
    report.warn('BAD_FRAME', frame.offset, `${cause}, and was dropped.`);
    return [];
  });
  if (timed.length === 0) return [];
  // A frame without faces is small in the file, but is built as large as the mesh.
  for (const { frame } of timed)
    if (frame.faces.count < mesh.faces.count) report.addToTotal('computedKeys', mesh.faces.count / 8, frame.offset);
  timed.sort((a, b) => a.time - b.time);
  const placed = timed.map(({ frame, time }): [MeshBlock, Mat4Like] => {
    const world = motion.worldAt(index, time, frame.offset);
    return [frame, isSingular(world) ? node.worldMatrix : world];
  });
  motion.tracks[index].push(
    createTrack(
      index,
      'vertexFrame',
      timed.map(({ time }) => time),
      [...timed.keys()],
    ),
  );
  return placed;
}
