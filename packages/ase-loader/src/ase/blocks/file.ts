import { LIMITS } from '../../read/limits';
import type { SkinBlock } from '../../read/skin';
import type { KeywordIn } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { readMaterialList, type MaterialList } from './materials';
import { createObject, readObject, type ObjectBlock, type Reference } from './object';
import { readScene, type FileSettings } from './scene';
import { readSoftSkins } from './skin';

const KINDS = {
  GEOMOBJECT: 'mesh',
  HELPEROBJECT: 'helper',
  SHAPEOBJECT: 'shape',
  CAMERAOBJECT: 'camera',
  LIGHTOBJECT: 'light',
} as const;

/** A file as it is written, before anything in it is linked or converted. */
export interface FileBlock extends FileSettings {
  comments: Reference<string>[];
  /** One list, or several where exports were joined end to end. Each numbers its own materials. */
  materialLists: MaterialList[];
  objects: ObjectBlock[];
  /** Skins that stand apart from their objects, by the object's name. */
  skins: Map<string, SkinBlock>;
}

export function readFile(reader: AseReader, scale: number): FileBlock {
  const file: FileBlock = { scale, comments: [], materialLists: [], objects: [], skins: new Map() };
  reader.file((keyword) => {
    const offset = reader.start;
    if (keyword === 'COMMENT') {
      if (file.comments.length < LIMITS.nodes) file.comments.push({ offset, value: reader.name() });
      return;
    }
    if (keyword === 'SCENE') file.scene ??= readScene(reader);
    else if (keyword === 'MATERIAL_LIST') file.materialLists.push(readMaterialList(reader));
    else if (keyword === 'MESH_SOFTSKINVERTS') readSoftSkins(reader, file.skins);
    else if (keyword !== '3DSMAX_ASCIIEXPORT') readMember(reader, keyword, file);
  });
  return file;
}

function readMember(reader: AseReader, keyword: KeywordIn<'group'>, file: FileBlock): void {
  const { objects } = file;
  if (keyword !== 'GROUP') {
    const object = readObject(reader, KINDS[keyword], file);
    object.materials = file.materialLists.at(-1);
    objects.push(object);
    return;
  }
  const first = objects.length;
  let head = createObject(reader, 'group', reader.name());
  reader.block('group', (inner) => readMember(reader, inner, file));
  // 3ds Max writes the group's own node as a helper of the same name; other exporters write none.
  const helper = objects.slice(first).find(({ node }) => node.kind === 'helper' && node.name === head.node.name);
  if (helper) head = helper;
  else objects.splice(first, 0, head);
  head.node.kind = 'group';
  for (let i = first; i < objects.length; i++) if (objects[i] !== head) objects[i].group ??= head;
}
