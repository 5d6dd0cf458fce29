import type { Level, LevelMaterial, LevelMesh, ModelFile } from '@engine/math/levels';
import { parseModel } from '../parse-model';
import { colorKey, plainMaterial, tintOf, toLinearColor, toLinearColors, transformUvs } from '../scene/material';
import { mapMatrix, type MaterialData } from '../scene/material';
import { worldMeshes } from '../scene/world-meshes';

/**
 * Lets `readLevel` from `@engine/math/levels` open ASE, 3DS and DirectX files too, with the images that lie beside them.
 * The level is the file's rest pose, in its own units.
 * @example const { meshes, warnings } = await readLevel(files, { readModel: readModelLevel });
 */
export async function readModelLevel(file: ModelFile): Promise<Level> {
  const scene = await parseModel(file.bytes, { name: `.${file.format}` });
  const materials = new Map<MaterialData | string, LevelMaterial>();
  const meshes: LevelMesh[] = [];
  for (const { name, node, positions, indices, normals, uvs, colors, material } of worldMeshes(scene)) {
    const mesh: LevelMesh = { name, positions, indices, normals };
    const map = material?.maps.diffuse;
    if (uvs) mesh.uvs = map ? transformUvs(uvs, mapMatrix(map)) : uvs;
    if (colors) mesh.colors = toLinearColors(colors);
    const owner = scene.nodes[node];
    if (material || owner.color) {
      const key = material ?? colorKey(owner);
      mesh.material = materials.get(key) ?? (await convertMaterial(material ?? plainMaterial(owner), file));
      materials.set(key, mesh.material);
    }
    meshes.push(mesh);
  }
  return { meshes, warnings: scene.warnings.map(({ message }) => message) };
}

async function convertMaterial(data: MaterialData, file: ModelFile): Promise<LevelMaterial> {
  const { name, opacity, twoSided, maps } = data;
  const map = maps.diffuse?.amount === 0 ? undefined : maps.diffuse;
  const texture = map && (await file.readTexture(map.path));
  const seeThrough = opacity < 1 || (maps.opacity?.amount ?? 0) !== 0;
  const material: LevelMaterial = { name, opacity, seeThrough };
  // A map replaces the colour, so exporters leave any value under it. Without its image, the material has neither.
  if (texture || !map) material.color = toLinearColor(tintOf(data));
  if (texture) material.texture = texture;
  if (texture && seeThrough && maps.opacity?.path === map.path) material.alphaCutoff = 0.5;
  if (twoSided) material.doubleSided = true;
  return material;
}
