import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** The sea lies toward -Z of about here. */
export const SHORE_Z = -3.1;
const REACH = 400;

const vertexSource = `
  attribute vec3 position;
  uniform mat4 world;
  uniform mat4 viewProjection;
  varying vec2 place;
  void main() {
    vec4 point = world * vec4(position, 1.0);
    place = point.xz;
    gl_Position = viewProjection * point;
  }`;

const fragmentSource = `
  varying vec2 place;
  uniform float time;
  uniform vec3 haze;
  uniform vec3 light;
  float ripple(vec2 p) {
    return sin(p.x + 1.7 * sin(0.8 * p.y + time * 0.7)) * sin(1.3 * p.y + 1.9 * sin(0.6 * p.x - time * 0.5) + time);
  }
  void main() {
    float coast = ${SHORE_Z.toFixed(2)} - place.y + 0.35 * sin(0.45 * place.x + 1.0) + 0.08 * sin(1.7 * place.x);
    float depth = coast + 0.22 * sin(0.7 * time + 0.35 * place.x);
    float near = 1.0 / (1.0 + 0.004 * dot(place, place));
    float fine = ripple(place * vec2(6.0, 9.0)) * near;
    float broad = ripple(place * vec2(0.9, 2.6));

    vec3 water = mix(vec3(0.45, 0.88, 0.80), vec3(0.08, 0.70, 0.76), smoothstep(0.0, 3.0, depth));
    water = mix(water, vec3(0.05, 0.42, 0.68), smoothstep(2.0, 22.0, depth));
    water += 0.035 * broad * sqrt(near) + 0.09 * near * (1.0 - smoothstep(0.0, 0.16, abs(fine + 0.4 * broad)));
    float breaker = fract(0.45 * coast + 0.111 * time + 0.05 * broad + 0.02 * fine);
    float foam = (1.0 - smoothstep(0.0, 0.2 + 0.12 * fine, breaker)) * smoothstep(0.0, 0.02, breaker);
    foam *= 0.85 * (1.0 - smoothstep(1.0, 5.5, depth));
    foam = max(foam, 1.0 - smoothstep(0.06, 0.22, depth + 0.07 * fine));
    vec3 colour = mix(water, vec3(1.0), foam) * light;
    colour = mix(colour, haze, 0.55 * smoothstep(20.0, 300.0, length(place)));
    float cover = max(foam * 0.92, mix(0.4, 1.0, smoothstep(0.0, 1.8, depth)));

    // Above the water's edge, the sand that the last wave wetted.
    vec4 wet = vec4(0.42, 0.3, 0.16, 0.26 * smoothstep(-0.5, -0.2, coast));
    gl_FragColor = mix(wet, vec4(colour, cover), smoothstep(0.0, 0.025, depth + 0.025 * fine));
  }`;

/** A flat sea that laps at the beach. It keeps reading the two colours. */
export function createSea(scene: Scene, haze: Color3, light: Color3): Mesh {
  const material = new ShaderMaterial(
    'sea',
    scene,
    { vertexSource, fragmentSource },
    {
      attributes: ['position'],
      uniforms: ['world', 'viewProjection', 'time', 'haze', 'light'],
      needAlphaBlending: true,
    },
  );
  material.setColor3('haze', haze).setColor3('light', light);
  let time = 0;
  scene.onBeforeRenderObservable.add(() =>
    material.setFloat('time', (time += scene.getEngine().getDeltaTime() / 1000)),
  );

  const sea = CreateGround('sea', { width: 2 * REACH, height: REACH, subdivisions: 8 }, scene);
  sea.position.set(0, 0.01, SHORE_Z + 1 - REACH / 2);
  sea.material = material;
  sea.alphaIndex = 0;
  sea.applyFog = false;
  return sea;
}
