import { quote, type Report } from '../read/report';
import { buildSkin } from '../read/skin';
import type { MaterialData } from '../scene/material';
import { areAlike, extentOf, inverseBindMatrix } from '../scene/skins';
import type { MeshData, SceneData, Skin } from '../scene/types';
import { isMirror, transformMesh } from '../scene/vertices';
import { readAnimationSets } from './animation';
import { FLIP_Z } from './axes';
import { Frames } from './frames';
import { readMaterial } from './materials';
import { readMesh, type XMesh } from './mesh';
import { NamedObjects } from './names';
import { readSkin, type XSkin } from './skin';
import type { XObject } from './tree';

type Place = Frames['meshes'][0];

/** What the caller asked for. */
export interface XSettings {
  scale: number;
  ticksPerSecond: number | undefined;
}

export function buildScene(root: XObject, settings: XSettings, report: Report): Omit<SceneData, 'warnings'> {
  const { scale } = settings;
  const named = new NamedObjects(root);
  const materials = new Map<XObject | undefined, MaterialData>();
  const findMaterials = (object: XObject): void => {
    if (object.type === 'material') {
      report.addToTotal('materials', 1, object.offset);
      materials.set(object, readMaterial(object));
    }
    object.children.forEach(findMaterials);
  };
  findMaterials(root);
  const materialOf = (object: XObject): MaterialData | undefined => {
    const material = materials.get(named.resolve(object, 'material'));
    if (!material)
      report.warn('BAD_INDEX', object.offset, `There is no material ${quote(object.name)}. Its faces have none.`);
    return material;
  };

  const frames = new Frames(root, named, scale, report);
  const placesByMesh = new Map<XObject, Place[]>();
  for (const place of frames.meshes)
    if (!placesByMesh.get(place.object)?.push(place)) placesByMesh.set(place.object, [place]);
  for (const [object, places] of placesByMesh) {
    const skin = readSkin(object, scale, report);
    const isMirrored = places.every((place) => isShownMirrored(place, skin, frames));
    const read = readMesh(object, scale, isMirrored, materialOf, report);
    if (!read) continue;
    // Copies share their vertices, but each needs weights for its own bones.
    if (skin)
      report.addToTotal(
        'computedKeys',
        (places.length - 1) * (read.sources.length + skin.influences.length),
        object.offset,
      );
    for (const place of places)
      frames.nodes[place.node].mesh = skin ? addSkin(read, skin, place, frames, report) : read.mesh;
  }
  const animation = readAnimationSets(root, named, frames, settings, report);
  return { nodes: frames.nodes, materials: [...materials.values()], ...animation };
}

/** A skinned mesh is moved by its bones, and not by its own frame. */
function isShownMirrored({ node, copy }: Place, skin: XSkin | undefined, frames: Frames): boolean {
  for (const [name, matrix] of skin?.inverseBindMatrices ?? []) {
    const bone = frames.findBone(name, copy);
    if (bone !== undefined) return isMirror(matrix) !== isMirror(frames.nodes[bone].worldMatrix);
  }
  return isMirror(frames.nodes[node].worldMatrix);
}

/** A file's frames need not stand in the pose in which the skin was bound, so each bone brings a matrix of its own. */
function addSkin(read: XMesh, written: XSkin, place: Place, frames: Frames, report: Report): MeshData {
  const { mesh, sources, vertexCount } = read;
  const { nodes } = frames;
  const vertices = { count: vertexCount, rowOf: (id: number) => (Number.isInteger(id) && id < vertexCount ? id : -1) };
  const findBone = (name: string): number | undefined => frames.findBone(name, place.copy);
  const skin: Skin | undefined = buildSkin(written, { node: place.node, vertices, sources, findBone }, report);
  if (!skin) return mesh;
  const atRest = skin.joints.map((_, i) => inverseBindMatrix(nodes, nodes[place.node].worldMatrix, skin, i));
  const given = skin.joints.map(
    (joint, i) => written.inverseBindMatrices.get(nodes[joint].name) ?? Array.from(atRest[i]),
  );
  const size = extentOf(mesh);
  if (!given.every((matrix, i) => areAlike(matrix, atRest[i], size))) skin.inverseBindMatrices = given;
  // Renderers turn fronts round by the node's matrix alone, so the bones must add no mirror of their own.
  const bonesMirror = isShownMirrored(place, written, frames) !== isMirror(nodes[place.node].worldMatrix);
  return bonesMirror ? transformMesh(FLIP_Z, { ...mesh, skin }) : { ...mesh, skin };
}
