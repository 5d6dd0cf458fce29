import type { LOD, Mesh, Object3D } from 'three';

/** Whether an object draws triangles as a surface. The wide lines of three.js's add-ons are meshes only inside. */
export function isMesh(object: Object3D): object is Mesh {
  return 'isMesh' in object && !('isLineSegments2' in object);
}

/** Whether three.js draws the object when a camera of its layer looks at it. */
export function isShown(object: Object3D): boolean {
  for (let node: Object3D | null = object; node; node = node.parent) if (!node.visible) return false;
  return true;
}

/** The meshes among some objects and below them, each once. Of a `LOD`, only the finest level is taken. */
export function meshesUnder(roots: Object3D | readonly Object3D[]): Mesh[] {
  const meshes = new Set<Mesh>();
  const visit = (object: Object3D): void => {
    if (isMesh(object)) meshes.add(object);
    const coarser = 'isLOD' in object ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    for (const child of object.children) if (!coarser.includes(child)) visit(child);
  };
  [roots].flat().forEach(visit);
  return [...meshes];
}
