// No program has vertex attributes. A vertex's number picks an item from the frame's list (see draw-list.ts), and
// the item leads to a shape and its placement. That is how one draw call covers every mesh.
//
// `batch` (see `BATCH`) is the first item, the vertices an item, and the two terms that make clip z from w. Deriving z from w keeps
// the depths of coplanar triangles together, and puts the far plane at infinity.
//
// `weigh` gives a polygon's signed share of a volume, or 0 beyond the light's range. An edge is drawn as often as its
// polygons' shares add up to, as the triangles (b, a, a∞) and (b, a∞, b∞): bit n of 41 picks the end for corner n, and
// bit n of 52 sends it to infinity. What is not drawn collapses to a point outside the view.
//
// A face that is only just turned from the light lies nearer to the wall of its shadow than depth can tell. Where the
// eye sees its dark side, `lean` pulls that wall toward the eye, in depth only, so the volume stays closed. The pull
// stays within the margin that the eye's ball keeps around the near plane. A face that is exactly edge-on stays lit.
import type { ProgramSource } from '../gpu/programs';
import { FRAME_WIDTH, KIND } from './draw-list';
import { SHAPES_WIDTH } from './shape-store';

const VERTEX = `
uniform sampler2D shapes;
uniform sampler2D frame;
uniform vec4 batch;
vec4 readShape(float at) {
  return texelFetch(shapes, ivec2(int(at) & ${SHAPES_WIDTH - 1}, int(at) >> ${Math.log2(SHAPES_WIDTH)}u), 0);
}
vec4 readFrame(float at) {
  return texelFetch(frame, ivec2(int(at) & ${FRAME_WIDTH - 1}, int(at) >> ${Math.log2(FRAME_WIDTH)}u), 0);
}
float weigh(vec4 plane, vec4 sphere, vec4 light, vec4 pair) {
  float side = sign(dot(plane, vec4(light.xyz, -light.w)));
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
    if (item.w < ${KIND.bothCaps}.) {
      other = readShape(head.x + record.z);
      count = weigh(other, readShape(head.x + record.z + 1.), light, pair) - sign(record.w) * count;
      drawn = abs(count) > item.w;
      if (count * head.y < 0.) { pick = 1 - pick; }
    } else {
      far = corner / 3;
      pick = corner - far * 3;
      drawn = count != 0. && (far == 0 || item.w == ${KIND.bothCaps}.);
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
      else if (item.w < ${KIND.bothCaps}.) {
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
  vertexOutputs.position = clip;
}`;

const FRAGMENT = `
uniform vec4 colour;
void main() {
  fragmentOutputs.color = uniforms.colour;
}`;

const SCREEN_VERTEX = `
uniform vec4 batch;
void main() {
  int id = int(vertexInputs.vertexIndex);
  vec2 corner = vec2(float(id & 1) * 2., float(id & 2));
  vertexOutputs.position = vec4(corner * 2. - 1., uniforms.batch.z, 1.);
}`;

/** The lanes of the `batch` uniform. */
export const BATCH = { first: 0, size: 1, farZ: 2, zScale: 3 } as const;

const SHAPES = { name: 'shapes', vertex: VERTEX, fragment: FRAGMENT, samplers: ['shapes', 'frame'] };
export const RECEIVER_PROGRAM: ProgramSource = SHAPES;
export const VOLUME_PROGRAM: ProgramSource = { ...SHAPES, defines: ['VOLUME'] };
export const SILHOUETTE_PROGRAM: ProgramSource = { ...SHAPES, defines: ['VOLUME', 'LINES'] };
/** One triangle over the screen, at the depth `farZ`. */
export const SCREEN_PROGRAM: ProgramSource = { name: 'screen', vertex: SCREEN_VERTEX, fragment: FRAGMENT };
