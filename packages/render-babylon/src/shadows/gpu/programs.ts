import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import { GLSL, WGSL } from '../../babylon-constants';
import { translate } from './dialect';

// No program has vertex attributes. A vertex's number picks an item from the frame's list (see plan/draw-list.ts), and
// the item leads to a shape and its placement. That is how one draw call covers every mesh.
//
// `batch` is the first item, the vertices an item, and the two terms that make clip z from w. Deriving z from w keeps
// the depths of coplanar triangles together, and puts the far plane at infinity.
//
// `weigh` gives a polygon's signed share of a volume, or 0 beyond the light's range. An edge is drawn as often as its
// polygons' shares add up to, as the triangles (b, a, a∞) and (b, a∞, b∞): bit n of 41 picks the end for corner n, and
// bit n of 52 sends it to infinity. What is not drawn collapses to a point outside the view.
//
// A face that is only just turned from the light lies nearer to the wall of its shadow than depth can tell. Where the
// eye sees its dark side, `lean` pulls that wall toward the eye, in depth only, so the volume stays closed. The pull
// stays within the margin that the eye's ball keeps around the near plane. A face that is exactly edge-on stays lit.
const VERTEX = `
uniform sampler2D shapes;
uniform sampler2D frame;
uniform vec4 batch;
flat varying float figure;
vec4 readShape(float at) {
  return texelFetch(shapes, ivec2(int(at) & 2047, int(at) >> 11u), 0);
}
vec4 readFrame(float at) {
  return texelFetch(frame, ivec2(int(at) & 1023, int(at) >> 10u), 0);
}
float weigh(vec4 plane, vec4 sphere, vec4 light, vec4 pair) {
  float side = sign(dot(plane, light));
  return step(distance(sphere.xyz, light.xyz), sphere.w + pair.x) * (max(side, 0.) * pair.y + min(side, 0.) * pair.z);
}
float lean(vec4 plane, vec3 toLight, vec3 toEye) {
  float tilt = dot(plane.xyz, toLight);
  float facing = -sign(tilt) * dot(plane.xyz, toEye);
  if (abs(tilt) > 1e-4 && abs(tilt) < .01 && facing > 0.) { return 1. / max(facing, .1); }
  return 0.;
}
void main() {
  int id = int(vertexInputs.vertexIndex);
  int size = int(uniforms.batch.y);
  int index = id / size;
  int within = id - index * size;
  vec4 item = readFrame(uniforms.batch.x + float(index));
#ifdef VOLUME
#ifdef LINES
  int element = within >> 1u;
  int corner = within & 1;
#else
  int element = within / 6;
  int corner = within - element * 6;
#endif
  vec4 light = readFrame(item.z);
  vec4 pair = readFrame(item.z + 1.);
  float placement = pair.w;
#else
  int element = within / 3;
  int corner = within - element * 3;
  float placement = item.z;
#endif
  vec4 head = readFrame(placement);
  vec4 clip = vec4(2., 2., 2., 1.);
  if (float(element) < item.y) {
    vec4 record = readShape(item.x + float(element));
#ifdef VOLUME
    vec4 plane = readShape(head.x + abs(record.w));
    vec4 other = vec4(0.);
    float count = weigh(plane, readShape(head.x + abs(record.w) + 1.), light, pair);
    int pick = (41 >> uint(corner)) & 1;
    int far = (52 >> uint(corner)) & 1;
    bool drawn = false;
    if (item.w < 2.) {
      other = readShape(head.x + record.z);
      count = weigh(other, readShape(head.x + record.z + 1.), light, pair) - sign(record.w) * count;
      drawn = abs(count) > item.w;
      if (count * head.y < 0.) { pick = 1 - pick; }
    } else {
      far = corner / 3;
      pick = corner - far * 3;
      drawn = count != 0. && (far == 0 || item.w == 2.);
      if ((count * head.y < 0.) != (far == 1)) { pick = 2 - pick; }
#ifdef LINES
      drawn = false;
#endif
    }
#else
    int pick = corner;
    if (item.w > 0.) { pick = 2 - pick; }
    bool drawn = true;
#endif
    if (drawn) {
      vec4 point = readShape(head.x + dot(record.xyz, vec3(float(pick == 0), float(pick == 1), float(pick == 2))));
      vec4 rowX = readFrame(placement + 1.);
      vec4 rowY = readFrame(placement + 2.);
      vec4 rowW = readFrame(placement + 3.);
      float pull = 0.;
#ifdef VOLUME
      vec3 toLight = light.xyz - point.xyz * light.w;
      if (far == 1) { point = vec4(-toLight, 0.); }
      else if (item.w < 2.) {
        vec3 ray = dot(rowX, point) * cross(rowY.xyz, rowW.xyz) + dot(rowY, point) * cross(rowW.xyz, rowX.xyz);
        vec3 toEye = -head.y * normalize(ray + dot(rowW, point) * cross(rowX.xyz, rowY.xyz));
        toLight = normalize(toLight);
        pull = min(head.w * max(lean(plane, toLight, toEye), lean(other, toLight, toEye)), .005);
      }
#endif
      float w = dot(rowW, point);
      float z = uniforms.batch.z * w + uniforms.batch.w * (point.w + pull);
      clip = vec4(dot(rowX, point), dot(rowY, point), z, w);
    }
  }
  vertexOutputs.figure = head.z;
  vertexOutputs.position = clip;
}`;

const FRAGMENT = `
uniform vec4 colour;
flat varying float figure;
#ifdef SPARING
uniform sampler2D figures;
#endif
void main() {
#ifdef SPARING
  vec4 seen = texelFetch(figures, ivec2(fragmentInputs.position.xy), 0);
  if (abs(seen.r * 255. + seen.g * 65280. - fragmentInputs.figure) < .5) { discard; }
#endif
#ifdef FIGURES
  int figureId = int(fragmentInputs.figure);
  fragmentOutputs.color = vec4(float(figureId & 255), float(figureId >> 8u), 0., 0.) / 255.;
#else
  fragmentOutputs.color = uniforms.colour;
#endif
}`;

// One triangle over the screen. Its depth is the second number of `batch`.
const SCREEN_VERTEX = `
uniform vec4 batch;
void main() {
  int id = int(vertexInputs.vertexIndex);
  vec2 corner = vec2(float(id & 1) * 2., float(id & 2));
  vertexOutputs.position = vec4(corner * 2. - 1., uniforms.batch.y, 1.);
}`;

const RESOLVE_FRAGMENT = `
uniform vec4 colour;
void main() {
  fragmentOutputs.color = uniforms.colour;
}`;

/** Each program's vertex shader, fragment shader and defines. */
const PROGRAMS = {
  depth: [VERTEX, FRAGMENT],
  figures: [VERTEX, FRAGMENT, 'FIGURES'],
  volume: [VERTEX, FRAGMENT, 'VOLUME'],
  sparingVolume: [VERTEX, FRAGMENT, 'VOLUME', 'SPARING'],
  silhouette: [VERTEX, FRAGMENT, 'VOLUME', 'LINES'],
  resolve: [SCREEN_VERTEX, RESOLVE_FRAGMENT],
};

export type ProgramName = keyof typeof PROGRAMS;

/** The shader programs of the mask passes, compiled when first asked for. */
export class Programs {
  private wrappers: Partial<Record<ProgramName, DrawWrapper>> = {};

  constructor(private readonly engine: AbstractEngine) {}

  get(name: ProgramName): DrawWrapper {
    return (this.wrappers[name] ??= this.compile(name));
  }

  isReady(name: ProgramName): boolean {
    return this.get(name).effect?.isReady() ?? false;
  }

  dispose(): void {
    for (const wrapper of Object.values(this.wrappers)) wrapper.dispose(true);
    this.wrappers = {};
  }

  private compile(name: ProgramName): DrawWrapper {
    const { engine } = this;
    const [vertex, fragment, ...defines] = PROGRAMS[name];
    const wrapper = new DrawWrapper(engine);
    wrapper.effect = engine.createEffect(
      {
        vertexToken: `shadows ${name}`,
        fragmentToken: `shadows ${name}`,
        vertexSource: translate(vertex, engine.isWebGPU),
        fragmentSource: translate(fragment, engine.isWebGPU),
      },
      {
        attributes: [],
        uniformsNames: ['batch', 'colour'],
        samplers: ['shapes', 'frame', 'figures'],
        defines: defines.map((define) => `#define ${define}\n`).join(''),
        fallbacks: null,
        onCompiled: null,
        onError: null,
        shaderLanguage: engine.isWebGPU ? WGSL : GLSL,
      },
      engine,
    );
    return wrapper;
  }
}
