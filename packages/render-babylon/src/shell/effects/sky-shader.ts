import type { ShaderPair } from './shader-material';

// The box is projected as directions (w = 0) onto the far plane: it follows any camera, in mirrors too, and nothing lies
// behind it. weather: cloud cover, drift, starlight, the brightness of the sun's disc.
export const SKY_SHADER: ShaderPair = {
  glsl: {
    vertexSource: `
      attribute vec3 position;
      uniform mat4 viewProjection;
      uniform float farDepth;
      varying vec3 ray;
      void main() {
        ray = position;
        gl_Position = viewProjection * vec4(position, 0.0);
        gl_Position.z = gl_Position.w * farDepth;
      }`,
    fragmentSource: `
      varying vec3 ray;
      uniform float toLinear;
      #ifdef PICTURE
        uniform samplerCube picture;
        uniform vec3 sunColor;
      #else
        uniform sampler2D cloudMap;
        uniform vec3 sun;
        uniform vec3 sunColor;
        uniform vec3 zenith;
        uniform vec3 horizon;
        uniform vec3 cloudColor;
        uniform vec4 weather;
      #endif
      void main() {
        vec3 d = normalize(ray);
        #ifdef PICTURE
          vec3 sky = textureCube(picture, d).rgb * sunColor;
        #else
          float up = max(d.y, 0.0);
          float haze = 1.0 - up;
          haze *= haze;
          vec3 sky = mix(zenith, horizon, haze * haze);
          float away = 1.0 - dot(d, sun);
          float above = smoothstep(0.0, 0.12, up);
          sky += sunColor * above * (0.25 / (1.0 + 60.0 * away) + weather.w * (1.0 - smoothstep(0.0003, 0.0006, away)));
          if (weather.z > 0.0) {
            vec3 cell = floor(d * 110.0);
            float luck = fract(sin(dot(cell, vec3(12.99, 78.23, 37.71))) * 43758.5);
            float spot = 1.0 - smoothstep(0.05, 0.3, length(d * 110.0 - cell - 0.5));
            sky += weather.z * above * spot * smoothstep(0.96, 1.0, luck);
          }
          vec2 place = d.xz / (up + 0.22) * 0.3 + vec2(weather.y, 0.0);
          float bulk = texture2D(cloudMap, place).r;
          float density = bulk + 0.16 * (texture2D(cloudMap, place * 4.0).r - 0.5) + 1.2 * weather.x - 1.1;
          float lit = clamp(0.9 + 2.2 * (bulk - texture2D(cloudMap, place + 0.012 * sun.xz).r) - 1.1 * density, 0.0, 1.0);
          vec3 cloud = mix(mix(zenith, cloudColor, 0.6) * 0.85, cloudColor, lit);
          sky = mix(sky, cloud, smoothstep(0.0, 0.16, density) * above);
        #endif
        gl_FragColor = vec4(toLinear > 0.0 ? pow(sky, vec3(2.2)) : sky, 1.0);
      }`,
  },
  wgsl: {
    vertexSource: `
      attribute position: vec3f;
      uniform viewProjection: mat4x4f;
      uniform farDepth: f32;
      varying ray: vec3f;
      @vertex
      fn main(input: VertexInputs) -> FragmentInputs {
        vertexOutputs.ray = vertexInputs.position;
        let clip = uniforms.viewProjection * vec4f(vertexInputs.position, 0.0);
        vertexOutputs.position = vec4f(clip.xy, clip.w * uniforms.farDepth, clip.w);
      }`,
    fragmentSource: `
      varying ray: vec3f;
      uniform toLinear: f32;
      uniform sunColor: vec3f;
      #ifdef PICTURE
        var pictureSampler: sampler;
        var picture: texture_cube<f32>;
      #else
        var cloudMapSampler: sampler;
        var cloudMap: texture_2d<f32>;
        uniform sun: vec3f;
        uniform zenith: vec3f;
        uniform horizon: vec3f;
        uniform cloudColor: vec3f;
        uniform weather: vec4f;
      #endif
      @fragment
      fn main(input: FragmentInputs) -> FragmentOutputs {
        let d = normalize(fragmentInputs.ray);
        #ifdef PICTURE
          let sky = textureSample(picture, pictureSampler, d).rgb * uniforms.sunColor;
        #else
          let w = uniforms.weather;
          let up = max(d.y, 0.0);
          let haze = (1.0 - up) * (1.0 - up);
          var sky = mix(uniforms.zenith, uniforms.horizon, haze * haze);
          let away = 1.0 - dot(d, uniforms.sun);
          let above = smoothstep(0.0, 0.12, up);
          sky += uniforms.sunColor * above * (0.25 / (1.0 + 60.0 * away) + w.w * (1.0 - smoothstep(0.0003, 0.0006, away)));
          if (w.z > 0.0) {
            let cell = floor(d * 110.0);
            let luck = fract(sin(dot(cell, vec3f(12.99, 78.23, 37.71))) * 43758.5);
            let spot = 1.0 - smoothstep(0.05, 0.3, length(d * 110.0 - cell - 0.5));
            sky += w.z * above * spot * smoothstep(0.96, 1.0, luck);
          }
          let place = d.xz / (up + 0.22) * 0.3 + vec2f(w.y, 0.0);
          let bulk = textureSample(cloudMap, cloudMapSampler, place).r;
          let density = bulk + 0.16 * (textureSample(cloudMap, cloudMapSampler, place * 4.0).r - 0.5) + 1.2 * w.x - 1.1;
          let sunward = textureSample(cloudMap, cloudMapSampler, place + 0.012 * uniforms.sun.xz).r;
          let lit = clamp(0.9 + 2.2 * (bulk - sunward) - 1.1 * density, 0.0, 1.0);
          let cloud = mix(mix(uniforms.zenith, uniforms.cloudColor, 0.6) * 0.85, uniforms.cloudColor, lit);
          sky = mix(sky, cloud, smoothstep(0.0, 0.16, density) * above);
        #endif
        fragmentOutputs.color = vec4f(select(sky, pow(sky, vec3f(2.2)), uniforms.toLinear > 0.0), 1.0);
      }`,
  },
};
