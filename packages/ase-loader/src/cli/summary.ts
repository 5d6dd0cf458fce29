import { quote } from '../read/report';
import type { MaterialData } from '../scene/material';
import type { SceneData } from '../scene/types';
import { worldMeshes } from '../scene/world-meshes';

function round(value: number): number {
  return Number(value.toPrecision(5));
}

function withMembers(material: MaterialData): MaterialData[] {
  return [material, ...material.subMaterials.flatMap(withMembers)];
}

/** What a model holds, as indented lines. */
export function summarise(scene: SceneData): string[] {
  const kinds = new Map<string, number>();
  for (const { kind } of scene.nodes) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  let triangles = 0;
  for (const { positions, indices } of worldMeshes(scene)) {
    triangles += indices.length / 3;
    positions.forEach((value, i) => {
      min[i % 3] = Math.min(min[i % 3], value);
      max[i % 3] = Math.max(max[i % 3], value);
    });
  }
  const materials = scene.materials.flatMap(withMembers);
  const images = new Set(materials.flatMap(({ maps }) => Object.values(maps).map(({ path }) => quote(path))));
  const { timeline, clips } = scene;
  const rows = {
    nodes: [...kinds].map(([kind, count]) => `${count} ${kind}`).join(', '),
    triangles: String(triangles),
    size: triangles > 0 && `${max.map((high, axis) => round(high - min[axis])).join(' x ')} (Y up)`,
    materials: materials.map(({ name }) => quote(name)).join(', '),
    images: [...images].join(', '),
    frames:
      timeline?.tracks.length && `${timeline.firstFrame} to ${timeline.lastFrame}, at ${timeline.frameRate} a second`,
    clips: clips.map(({ name, duration }) => `${quote(name)} ${round(duration)} s`).join(', '),
  };
  return Object.entries(rows).flatMap(([label, text]) => (text ? `  ${label.padEnd(10)} ${text}` : []));
}
