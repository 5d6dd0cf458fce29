import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { LightBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/lightBlock.js';
import { PBRMetallicRoughnessBlock } from '@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** A graph that lights a white surface with a light block or a PBR block. */
export function createNodeMaterial(scene: Scene, isPbr: boolean): NodeMaterial {
  const material = new NodeMaterial('graph', scene, { shaderLanguage: scene.getEngine().isWebGPU ? 1 : 0 });
  const system = (value: NodeMaterialSystemValues) =>
    new InputBlock(NodeMaterialSystemValues[value]).setAsSystemValue(value).output;
  const world = system(NodeMaterialSystemValues.World);
  const transform = (vector, matrix, complementW = 1) => {
    const block = Object.assign(new TransformBlock('transform'), { complementW });
    vector.connectTo(block.vector);
    matrix.connectTo(block.transform);
    return block.output;
  };
  const position = transform(new InputBlock('position').setAsAttribute('position').output, world);
  const vertex = new VertexOutputBlock('vertex');
  transform(position, system(NodeMaterialSystemValues.ViewProjection)).connectTo(vertex.vector);
  const lighting = isPbr ? new PBRMetallicRoughnessBlock('lighting') : new LightBlock('lighting');
  position.connectTo(lighting.worldPosition);
  transform(new InputBlock('normal').setAsAttribute('normal').output, world, 0).connectTo(lighting.worldNormal);
  system(NodeMaterialSystemValues.View).connectTo(lighting.view);
  system(NodeMaterialSystemValues.CameraPosition).connectTo(lighting.cameraPosition);
  const fragment = new FragmentOutputBlock('fragment');
  if (lighting instanceof LightBlock) lighting.diffuseOutput.connectTo(fragment.rgb);
  else {
    Object.assign(new InputBlock('metallic'), { value: 0 }).output.connectTo(lighting.metallic);
    Object.assign(new InputBlock('roughness'), { value: 0.6 }).output.connectTo(lighting.roughness);
    lighting.lighting.connectTo(fragment.rgb);
  }
  material.addOutputNode(vertex);
  material.addOutputNode(fragment);
  material.build();
  return material;
}
