import { EngineError } from '@engine/math';
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  type MeshStandardMaterial,
  type Texture,
} from 'three';
import { createNoiseTexels, NOISE_SIDE, SMOOTHING, surfaceCode, toGlsl, UNIFORMS } from '../view/shader';

const VARYINGS = 'varying vec3 vSandAt;\nvarying vec3 vSandLook;\nvarying vec4 vSandLayers;\n';

const VERTEX_CODE = { begin_vertex: 'vSandAt = position;\nvSandLook = sandLook;\nvSandLayers = sandLayers;' };

/** What goes after each of three.js's chunks. Its normals are in view space, and are turned round on back faces. */
const FRAGMENT_CODE = {
  normal_fragment_maps: `vec3 normalW = normalize((vec4(normal * faceDirection, 0.0) * viewMatrix).xyz);
vec3 viewDirectionW = normalize((vec4(vViewPosition, 0.0) * viewMatrix).xyz);
${toGlsl(surfaceCode('vec3(1.0)'))}
normal = normalize((viewMatrix * vec4(normalW, 0.0)).xyz);
diffuseColor.rgb *= pow(max(sandTint * sandShade, vec3(0.0)), vec3(2.2));
roughnessFactor *= ${SMOOTHING};`,
  opaque_fragment: 'gl_FragColor.rgb += vec3(2.0 * sandGlint * gl_FragColor.g);',
};

function addAfterChunks(shader: string, code: Record<string, string>): string {
  return Object.entries(code).reduce((result, [name, text]) => {
    const include = `#include <${name}>`;
    if (result.includes(include)) return result.replace(include, () => `${include}\n${text}`);
    throw new EngineError(
      'BAD_OPTION',
      `The shader has no chunk "${name}", so sand cannot be drawn with it. Give a plain MeshStandardMaterial.`,
    );
  }, shader);
}

export function createNoise(): Texture {
  const noise = new DataTexture(createNoiseTexels(), NOISE_SIDE, NOISE_SIDE);
  noise.wrapS = noise.wrapT = RepeatWrapping;
  noise.magFilter = LinearFilter;
  noise.minFilter = LinearMipmapLinearFilter;
  noise.generateMipmaps = noise.needsUpdate = true;
  return noise;
}

/** Adds the look of sand to a material, after any change of the user's own, and gives a function that takes it off. */
export function addSandLook(material: MeshStandardMaterial, values: Float32Array, noise: Texture): () => void {
  const { onBeforeCompile, customProgramCacheKey } = material;
  const key = `${material.customProgramCacheKey()} sand`;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    UNIFORMS.forEach((name, i) => (shader.uniforms[name] = { value: values.subarray(4 * i, 4 * i + 4) }));
    shader.uniforms.sandNoise = { value: noise };
    const uniforms = `${UNIFORMS.map((name) => `uniform vec4 ${name};`).join('\n')}\nuniform sampler2D sandNoise;\n`;
    shader.vertexShader = `${VARYINGS}attribute vec3 sandLook;\nattribute vec4 sandLayers;\n${addAfterChunks(shader.vertexShader, VERTEX_CODE)}`;
    shader.fragmentShader = VARYINGS + uniforms + addAfterChunks(shader.fragmentShader, FRAGMENT_CODE);
  };
  // This drops the programs that it has, which hold the uniforms of an earlier view.
  material.dispose();
  return () => {
    Object.assign(material, { onBeforeCompile, customProgramCacheKey });
    material.dispose();
  };
}
