// The program that draws rigid and skinned casters into the maps. It reads a mesh's own vertex buffers, and each
// instance of the draw is one copy of the mesh in one layer, so a crowd under many lights takes a call for each
// distinct geometry and page. Drawing through Babylon takes one for each mesh and face.
//
// `batch` is the first item; 1 where clip z runs from 0, or 0 where it runs from -1; and the near distance of a cube's
// face, or else 0. SwiftShader gets the depths of a triangle wrong when a corner's w is nearly 0, so such a corner is
// moved out to the near plane.
import type { ProgramSource } from '../gpu/programs';
import type { RunDraw } from '../scene/triangle-run';

export const LIST_WIDTH = 1024;
/** A copy's matrix and a bone's are each three rows. */
export const MATRIX_TEXELS = 3;
/** A layer is four rows that give clip space, and then the least and the greatest x and y of its rectangle. */
export const LAYER = { rows: 0, rectangle: 4 } as const;
export const LAYER_TEXELS = 5;
/** The lanes of an item: the first texels of its copy, its layer and its bones; and the figure that it spares. */
export const ITEM = { copy: 0, layer: 1, bones: 2, figure: 3 } as const;

const LANES = 'xyzw';
const item = (field: keyof typeof ITEM): string => `item.${LANES[ITEM[field]]}`;

function writeVertex(bones: number): string {
  const terms = Array.from({ length: bones }, (_, i) => {
    const lane = `${i < 4 ? '' : 'Extra'}.${LANES[i & 3]}`;
    return `pose(${item('bones')}, vertexInputs.matricesIndices${lane}, vertexInputs.matricesWeights${lane}, point)`;
  });
  return `
attribute vec3 position;
${attributesFor(bones)
  .slice(1)
  .map((name) => `attribute vec4 ${name};`)
  .join('\n')}
uniform sampler2D list;
uniform vec4 batch;
#ifdef SHARED
flat varying vec4 rectangle;
#endif
#ifdef STAND_IN
flat varying float figure;
#endif
vec4 fetch(float at) {
  return texelFetch(list, ivec2(int(at) & ${LIST_WIDTH - 1}, int(at) >> ${Math.log2(LIST_WIDTH)}u), 0);
}
vec4 transform(float at, vec4 point) {
  return vec4(dot(fetch(at), point), dot(fetch(at + 1.), point), dot(fetch(at + 2.), point), point.w);
}
vec4 pose(float first, float bone, float weight, vec4 point) {
  vec4 posed = vec4(0.);
  if (weight != 0.) { posed = weight * transform(first + ${MATRIX_TEXELS}. * bone, point); }
  return posed;
}
void main() {
  vec4 item = fetch(uniforms.batch.x + float(vertexInputs.instanceIndex));
  vec4 point = vec4(vertexInputs.position, 1.);
  ${bones > 0 ? `point = ${terms.join(' + ')};` : ''}
  point = transform(${item('copy')}, point);
  vec4 rowZ = fetch(${item('layer')} + 2.);
  vec4 rowW = fetch(${item('layer')} + 3.);
  float w = dot(rowW, point);
  float near = mix(dot(rowZ, point), w, .5 - .5 * uniforms.batch.y);
  point += vec4(rowW.xyz, 0.) * ((near - w) * float(abs(w) < near));
  vec2 across = vec2(dot(fetch(${item('layer')}), point), dot(fetch(${item('layer')} + 1.), point));
  vertexOutputs.position = vec4(across, dot(rowZ, point), dot(rowW, point));
#ifdef SHARED
  vertexOutputs.rectangle = fetch(${item('layer')} + ${LAYER.rectangle}.);
#endif
#ifdef STAND_IN
  vertexOutputs.figure = ${item('figure')};
#endif
}`;
}

// A draw that layers share has no scissor to keep each within its rectangle. A stand-in signs its depths with its figure.
//
// On WebGL, clip z is twice the near distance less w. At the far corners of a large ground, rounding takes a good part of
// that distance, and the ground would shadow itself. Such a caster has a scissor, and there depth is worked out from w.
const FRAGMENT = `
uniform vec4 batch;
#ifdef SHARED
flat varying vec4 rectangle;
#endif
#ifdef STAND_IN
flat varying float figure;
#endif
void main() {
  float depth = fragmentInputs.position.z;
#if !defined(SHARED) && !defined(WEBGPU)
  if (uniforms.batch.z > 0.) { depth = uniforms.batch.z * fragmentInputs.position.w; }
  fragmentOutputs.fragDepth = depth;
#endif
#ifdef SHARED
  vec2 inside = min(fragmentInputs.position.xy - fragmentInputs.rectangle.xy, fragmentInputs.rectangle.zw - fragmentInputs.position.xy);
  if (min(inside.x, inside.y) < 0.) { discard; }
#endif
#ifdef STAND_IN
  fragmentOutputs.fragDepth = intBitsToFloat((floatBitsToInt(depth) & ~255) | int(fragmentInputs.figure));
#endif
}`;

function attributesFor(bones: number): string[] {
  const sets = ['', 'Extra'].slice(0, Math.ceil(bones / 4));
  return ['position', ...sets.flatMap((suffix) => [`matricesIndices${suffix}`, `matricesWeights${suffix}`])];
}

const sources = new Map<string, ProgramSource[]>();

/** `isShared` says that the draw covers several layers. */
export function casterProgram(draw: RunDraw, isShared: boolean): ProgramSource {
  return (sources.get(draw.variant) ?? createSources(draw))[+isShared];
}

function createSources({ variant, bonesPerVertex, isStandIn }: RunDraw): ProgramSource[] {
  const pair = [[], ['SHARED']].map((defines) => ({
    name: `caster ${variant}`,
    vertex: writeVertex(bonesPerVertex),
    fragment: FRAGMENT,
    defines: isStandIn ? [...defines, 'STAND_IN'] : defines,
    attributes: attributesFor(bonesPerVertex),
    samplers: ['list'],
  }));
  sources.set(variant, pair);
  return pair;
}
