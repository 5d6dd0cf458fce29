import { Document, Logger, type Mesh, type Node } from '@gltf-transform/core';
import { inverse } from '../scene/affine';
import { colorKey } from '../scene/material';
import { buildRig, type Rig } from '../scene/rig';
import type { MeshData, SceneData } from '../scene/types';
import { convertClip } from './animation';
import { attach } from './attachments';
import { GENERATOR } from './generator';
import { MaterialConverter, type GltfOptions } from './materials';
import { convertLines, convertMesh, createAccessor } from './meshes';

export const SILENT = new Logger(Logger.Verbosity.SILENT);

export async function createDocument(data: SceneData, options: GltfOptions): Promise<Document> {
  const document = new Document().setLogger(SILENT);
  document.getRoot().getAsset().generator = GENERATOR;
  const rig = buildRig(data);
  const materials = new MaterialConverter(document, options);
  const meshes = new Map<MeshData | undefined, { positions: Float32Array; color: string; mesh: Mesh }>();
  const centre = findCentre(data);
  const nodes: Node[] = [];
  for (const { name, parent, position, rotation, scale, source, content } of rig.nodes) {
    const node = document.createNode(name).setTranslation([position.x, position.y, position.z]);
    node.setRotation([rotation.x, rotation.y, rotation.z, rotation.w]).setScale([scale.x, scale.y, scale.z]);
    nodes[parent]?.addChild(node);
    nodes.push(node);
    if (content) {
      // Nodes can share a mesh, unless their colours differ or the rig had to move its vertices.
      const [{ positions }, color] = [content.mesh, colorKey(content.node)];
      let made = meshes.get(content.node.mesh);
      if (made?.positions !== positions || made.color !== color) {
        made = { positions, color, mesh: await convertMesh(document, content.mesh, content.node, materials) };
        if (!meshes.has(content.node.mesh)) meshes.set(content.node.mesh, made);
      }
      node.setMesh(made.mesh);
    }
    if (!source) continue;
    attach(document, source, node, data.nodes[source.target ?? -1]?.worldMatrix.slice(12) ?? centre);
    const lines = await convertLines(document, source, materials);
    if (lines && content) node.addChild(document.createNode(`${name}.lines`).setMesh(lines));
    else if (lines) node.setMesh(lines);
  }
  for (const clip of rig.clips) convertClip(document, clip, rig, nodes);

  const roots = addSkins(document, rig, nodes);
  if (roots.length > 0)
    document.getRoot().setDefaultScene(roots.reduce((scene, node) => scene.addChild(node), document.createScene()));
  // An image that was only a step towards one with opacity.
  for (const texture of document.getRoot().listTextures()) if (texture.listParents().length === 1) texture.dispose();
  return document;
}

/** Gives the nodes of the scene. The joints of a skin need one root, and its mesh should lie outside it. */
function addSkins(document: Document, rig: Rig, nodes: Node[]): Node[] {
  const joints = new Set<Node>();
  rig.nodes.forEach(({ name, content }, i) => {
    const used = content?.mesh.skin?.joints;
    if (!used) return;
    const matrices = Float32Array.from(
      content.mesh.skin?.inverseBindMatrices?.flat() ?? used.flatMap((joint) => inverse(rig.nodes[joint].world)),
    );
    const skin = document.createSkin(name).setInverseBindMatrices(createAccessor(document, 'MAT4', matrices));
    for (const joint of used) {
      skin.addJoint(nodes[joint]);
      joints.add(nodes[joint]);
    }
    nodes[i].setSkin(skin);
  });
  const roots = nodes.filter((_, i) => rig.nodes[i].parent < 0);
  if (joints.size === 0) return roots;
  const staysOutside = (node: Node): boolean =>
    node.getSkin() !== null && !joints.has(node) && node.listChildren().length === 0;
  const root = roots
    .filter((node) => !staysOutside(node))
    .reduce((parent, node) => parent.addChild(node), document.createNode('root'));
  return [root, ...roots.filter(staysOutside)];
}

/** The mean place of the nodes that have meshes. */
function findCentre({ nodes }: SceneData): number[] {
  const placed = nodes.filter(({ mesh }) => mesh);
  return [12, 13, 14].map((at) => placed.reduce((sum, { worldMatrix }) => sum + worldMatrix[at] / placed.length, 0));
}
