// The look of sand, as code for Babylon's StandardMaterial. It is written once, in a plain part of GLSL that a few
// substitutions turn into WGSL: one declaration a statement, no functions, no assignment to a swizzle.
//
// sandGrid: the field's origin x and z, its cell size, and 1 where the cells are outlined.
// sandStyle: the strength of ripples, grain and glints.
// vSandLook: how open to the sky, sand (0) to rock (1) to body (2), and how disturbed.

const SURFACE = `
vec3 sandAt = vec3(vPositionW.x - sandGrid.x, vPositionW.y, vPositionW.z - sandGrid.y) / sandGrid.z;
float sandLevel = step(0.45, abs(normalW.y));
vec2 sandUv = mix(vec2(sandAt.x + sandAt.z, sandAt.y), sandAt.xz, sandLevel);
float sandPixel = max(length(dFdx(sandAt)), length(dFdy(sandAt)));
vec4 sandFine = NOISE(sandUv / 29.0) - 0.5;
vec4 sandCoarse = NOISE(vec2(0.8 * sandUv.x + 0.6 * sandUv.y, 0.8 * sandUv.y - 0.6 * sandUv.x) / 97.0) - 0.5;
vec4 sandClumps = NOISE(vec2(0.6 * sandUv.x - 0.8 * sandUv.y, 0.6 * sandUv.y + 0.8 * sandUv.x) / 410.0) - 0.5;
vec4 sandDrift = NOISE(vec2(0.9 * sandAt.x + 0.4 * sandAt.z, 0.9 * sandAt.z - 0.4 * sandAt.x) / 7300.0) - 0.5;
float sandShare = clamp(1.0 - vSandLook.y, 0.0, 1.0);
float sandRough = sandStyle.y * (1.0 - sandGrid.w);

float sandWave = 0.72 * (0.85 * sandAt.x + 0.53 * sandAt.z) + 7.0 * sandDrift.x + 0.5 * sandClumps.w;
float sandCalm = (1.0 - vSandLook.z) * smoothstep(0.9, 1.0, normalW.y) * clamp(1.2 - 0.35 * sandPixel, 0.0, 1.0);
float sandRipple = sandStyle.x * sandCalm * sandShare * (1.0 - sandGrid.w) * clamp(0.7 + 1.4 * sandDrift.y, 0.0, 1.0);
vec2 sandTilt = vec2(0.85, 0.53) * (0.2 * sandRipple * (cos(sandWave) + 0.35 * cos(2.0 * sandWave)));
sandTilt = sandTilt + sandRough * (0.45 * sandFine.xy + 0.2 * sandCoarse.xy + (0.06 + 0.2 * vSandLook.z) * sandClumps.xy);
// Bright ground lights the walls and cuts that face away from every lamp.
normalW = normalize(normalW + vec3(sandTilt.x, 0.9 * clamp(1.0 - 2.0 * abs(normalW.y), 0.0, 1.0), sandTilt.y));

vec3 sandTint = diffuseColor * (1.0 + 0.07 * sandDrift.z + 0.03 * sandRipple * sin(sandWave));
sandTint = sandTint * (1.0 - 0.05 * vSandLook.z);
sandTint = mix(mix(vec3(0.44, 0.43, 0.42), vec3(0.2, 0.48, 0.78), clamp(vSandLook.y - 1.0, 0.0, 1.0)), sandTint, sandShare);
sandTint = sandTint * (1.0 + sandRough * (0.28 * sandFine.z + 0.1 * sandCoarse.z + 0.04 * sandClumps.z));
vec2 sandInCell = abs(fract(sandAt.xz) - 0.5);
float sandEdge = mix(min(sandInCell.x, sandInCell.y), max(sandInCell.x, sandInCell.y), sandLevel);
sandTint = sandTint * (1.0 - 0.25 * sandGrid.w * smoothstep(0.44 - sandPixel, 0.5, sandEdge) * clamp(1.0 - 3.0 * sandPixel, 0.0, 1.0));
diffuseColor = sandTint;
baseColor = vec4(baseColor.rgb * mix(sandHollow.rgb, vec3(1.0), vSandLook.x), baseColor.a);

// A glint is a grain that mirrors the light for one narrow range of views. Its size keeps to about a pixel.
vec4 sandFacet = TEXEL((floor(sandUv / exp2(ceil(log2(max(sandPixel, 0.06))))) + 0.5) / 256.0);
float sandFlash = smoothstep(0.9, 1.0, fract(5.0 * dot(viewDirectionW, sandFacet.xyz) + 9.0 * sandFacet.x));
float sandGlint = sandStyle.z * sandShare * (1.0 - sandGrid.w) * step(0.975, sandFacet.w) * sandFlash / (1.0 + 0.6 * sandPixel);
#ifdef SAND_POINTS
if (length(sandInCell) > 0.32) { discard; }
#endif
`;

const GLINT = 'color = vec4(color.rgb + vec3(sandGlint * color.g * color.g), color.a);';

export const UNIFORMS = ['sandGrid', 'sandStyle', 'sandHollow'];

export const GLSL = {
  vertex: {
    CUSTOM_VERTEX_DEFINITIONS: 'attribute vec3 sandLook;\nvarying vec3 vSandLook;',
    CUSTOM_VERTEX_MAIN_END: 'vSandLook = sandLook;',
  },
  fragment: {
    CUSTOM_FRAGMENT_DEFINITIONS: 'varying vec3 vSandLook;\nuniform sampler2D sandNoise;',
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: SURFACE.replaceAll('NOISE(', 'texture2D(sandNoise, ').replace(
      /TEXEL\((.*)\);/,
      'texture2D(sandNoise, $1, -16.0);',
    ),
    CUSTOM_FRAGMENT_BEFORE_FOG: GLINT,
  },
};

function toWgsl(code: string): string {
  return code
    .replace(/^(?:float|vec\d) (\w+) =/gm, 'var $1 =')
    .replace(/\bvec(\d)\(/g, 'vec$1f(')
    .replace(/\bdFd([xy])/g, 'dpd$1')
    .replace(/\b(vPositionW|vSandLook)\b/g, 'fragmentInputs.$1')
    .replace(new RegExp(`\\b(${UNIFORMS.join('|')})\\b`, 'g'), 'uniforms.$1')
    .replaceAll('NOISE(', 'textureSample(sandNoise, sandNoiseSampler, ')
    .replace(/TEXEL\((.*)\);/, 'textureSampleLevel(sandNoise, sandNoiseSampler, $1, 0.0);');
}

export const WGSL = {
  vertex: {
    CUSTOM_VERTEX_DEFINITIONS: 'attribute sandLook: vec3f;\nvarying vSandLook: vec3f;',
    CUSTOM_VERTEX_MAIN_END: 'vertexOutputs.vSandLook = vertexInputs.sandLook;',
  },
  fragment: {
    CUSTOM_FRAGMENT_DEFINITIONS:
      'varying vSandLook: vec3f;\nvar sandNoiseSampler: sampler;\nvar sandNoise: texture_2d<f32>;',
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: toWgsl(SURFACE),
    CUSTOM_FRAGMENT_BEFORE_FOG: toWgsl(GLINT),
  },
};
