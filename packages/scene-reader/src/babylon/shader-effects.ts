// Babylon has no flag for "this shader moves vertices" or "this shader discards", so both are read from the shader's
// source or its graph. Where that cannot settle it the answer is "may", which every adapter treats with care.
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import type { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { activePluginsOf } from '../internals/meshes';

export interface ShaderEffects {
  movesVertices: boolean;
  discards: boolean;
}

const MOVES_VERTICES =
  /\b(positionUpdated|worldPos|finalWorld|gl_Position|vertexOutputs\.position)\b[\w.[\]]*\s*[-+*/]?=(?!=)/;
const DISCARDS = /\bdiscard\b/;

/** These only jitter the picture or draw over it. */
const HARMLESS_PLUGINS = new Set(['TAAJitterMaterialPlugin', 'MeshDebugPluginMaterial']);

/** The blocks that place a vertex as Babylon's own materials do. */
const PLACING_BLOCKS = new Set([
  'VertexOutputBlock',
  'TransformBlock',
  'InstancesBlock',
  'BonesBlock',
  'MorphTargetsBlock',
]);

/** A number that changes when `readShaderEffects` may give another answer. */
export function shaderVersionOf(material: Material): number {
  return activePluginsOf(material).length + ((material as { buildId?: number }).buildId ?? 0) * 256;
}

export function readShaderEffects(material: Material): ShaderEffects {
  if ('attachedBlocks' in material) return readGraph(material as NodeMaterial);
  if ('shaderPath' in material) return { movesVertices: true, discards: true };
  // The CustomMaterial of @babylonjs/materials keeps the user's snippets here.
  const snippets = Object.values((material as { CustomParts?: object }).CustomParts ?? {}).join('\n');
  const plugins = activePluginsOf(material).filter((plugin) => !HARMLESS_PLUGINS.has(plugin.getClassName()));
  const codeOf = (stage: string): string =>
    plugins
      .flatMap((plugin: MaterialPluginBase) =>
        Object.values(plugin.getCustomCode(stage, material.shaderLanguage) ?? {}),
      )
      .concat(snippets)
      .join('\n');
  return { movesVertices: MOVES_VERTICES.test(codeOf('vertex')), discards: DISCARDS.test(codeOf('fragment')) };
}

function readGraph({ attachedBlocks }: NodeMaterial): ShaderEffects {
  const output = attachedBlocks.find((block) => block.getClassName() === 'VertexOutputBlock');
  return {
    movesVertices: !output || !placesPlainly(output),
    discards: attachedBlocks.some((block) => block.getClassName() === 'DiscardBlock'),
  };
}

function placesPlainly(block: NodeMaterialBlock): boolean {
  if (block.isInput) return (block as InputBlock).isAttribute || (block as InputBlock).isSystemValue;
  if (!PLACING_BLOCKS.has(block.getClassName())) return false;
  return block.inputs.every(({ connectedPoint }) => !connectedPoint || placesPlainly(connectedPoint.ownerBlock));
}
