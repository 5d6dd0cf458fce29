// A node material takes no plugins. So the light loop is written into the text that its graph was built to, after each
// block that goes through all the lights, and a stand-in for a block sets the loop's defines.
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { findChangedInternals } from './check';
import { hasOneLightCode } from './rendering-shaders';

interface BuiltGraph {
  _buildWasSuccessful: boolean;
  _fragmentCompilationState: { _builtCompilationString: string; uniforms: string[]; samplers: string[] };
  _sharedData: { blocksWithDefines: object[] };
}

/** What to add to a node material's fragment shader. */
export interface NodeShaderAddition {
  /** Goes in front of the main function. */
  definitions: string;
  /** Goes after the lights. It names the point as `vPositionW`, as Babylon's own code does. */
  afterLights: string;
  uniforms: string[];
  samplers: string[];
  setDefines(defines: MaterialDefines, mesh: AbstractMesh | undefined): void;
}

const ALL_LIGHTS = /#include<lightFragment>(?:\((.*)\))?\[0\.\.maxSimultaneousLights\]\n/g;
const MAIN = /void main\(|@fragment/;

export function isNodeMaterial(material: Material): boolean {
  return 'attachedBlocks' in material;
}

/** An object that is replaced each time the graph is built. Undefined until it has been. */
export function nodeBuildOf(material: Material): object | undefined {
  const graph = material as unknown as BuiltGraph;
  return graph._buildWasSuccessful === false ? undefined : (graph._fragmentCompilationState ?? material);
}

/** The names of the private parts of a built node material that are no longer what we take them for. */
export function findChangedNodeParts(material: Material): string[] {
  const { _fragmentCompilationState: state, _sharedData: shared } = material as unknown as BuiltGraph;
  return findChangedInternals({
    'NodeMaterial._fragmentCompilationState': () =>
      MAIN.test(state._builtCompilationString) && Array.isArray(state.uniforms) && Array.isArray(state.samplers),
    'NodeMaterial._sharedData': () => Array.isArray(shared.blocksWithDefines),
  });
}

/** False, with nothing changed, where no block of the graph goes through all the lights. */
export function extendNodeShader(material: Material, addition: NodeShaderAddition): boolean {
  const { _fragmentCompilationState: state, _sharedData: shared } = material as unknown as BuiltGraph;
  const built = state._builtCompilationString;
  if (!built.match(ALL_LIGHTS) || !hasOneLightCode('pbr', material.shaderLanguage)) return false;
  state._builtCompilationString = built
    .replace(MAIN, (main) => `${addition.definitions}\n${main}`)
    .replace(ALL_LIGHTS, (include, renames = '') => `${include}${rename(addition.afterLights, renames.split(','))}\n`);
  state.uniforms.push(...addition.uniforms);
  state.samplers.push(...addition.samplers);
  shared.blocksWithDefines.push({
    initializeDefines: () => undefined,
    prepareDefines: (defines: MaterialDefines, _: Material, mesh?: AbstractMesh) => addition.setDefines(defines, mesh),
  });
  return true;
}

/** `pairs` holds each name and then what the graph calls it. */
function rename(code: string, pairs: string[]): string {
  for (let i = 0; i + 1 < pairs.length; i += 2) code = code.replaceAll(pairs[i], pairs[i + 1]);
  return code;
}
