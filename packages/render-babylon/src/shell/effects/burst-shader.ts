import type { ShaderPair } from './shader-material';

// A particle's flight under gravity and linear drag has a closed form, so it is written once and never touched again.
// birth: place, time. flight: velocity, life. shape: first size, last size, gravity, drag. A dead particle has no size.
export const BURST_SHADER: ShaderPair = {
  glsl: {
    vertexSource: `
      attribute vec3 position;
      attribute vec4 birth;
      attribute vec4 flight;
      attribute vec4 tint;
      attribute vec4 shape;
      uniform mat4 view;
      uniform mat4 projection;
      uniform float time;
      varying vec2 corner;
      varying vec4 shade;
      void main() {
        float age = time - birth.w;
        float spent = min(age / flight.w, 1.0);
        float coast = (1.0 - exp(-shape.w * age)) / shape.w;
        vec3 centre = birth.xyz + flight.xyz * coast;
        centre.y -= shape.z * (age - coast) / shape.w;
        vec4 seen = view * vec4(centre, 1.0);
        seen.xy += position.xy * (spent < 1.0 ? 0.5 * mix(shape.x, shape.y, spent) : 0.0);
        gl_Position = projection * seen;
        corner = position.xy;
        shade = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.4, 1.0, spent)));
      }`,
    fragmentSource: `
      uniform float softness;
      varying vec2 corner;
      varying vec4 shade;
      void main() {
        gl_FragColor = vec4(shade.rgb, shade.a * (1.0 - smoothstep(1.0 - softness, 1.0, length(corner))));
      }`,
  },
  wgsl: {
    vertexSource: `
      attribute position: vec3f;
      attribute birth: vec4f;
      attribute flight: vec4f;
      attribute tint: vec4f;
      attribute shape: vec4f;
      uniform view: mat4x4f;
      uniform projection: mat4x4f;
      uniform time: f32;
      varying corner: vec2f;
      varying shade: vec4f;
      @vertex
      fn main(input: VertexInputs) -> FragmentInputs {
        let form = vertexInputs.shape;
        let age = uniforms.time - vertexInputs.birth.w;
        let spent = min(age / vertexInputs.flight.w, 1.0);
        let coast = (1.0 - exp(-form.w * age)) / form.w;
        var centre = vertexInputs.birth.xyz + vertexInputs.flight.xyz * coast;
        centre.y -= form.z * (age - coast) / form.w;
        let radius = select(0.0, 0.5 * mix(form.x, form.y, spent), spent < 1.0);
        let seen = uniforms.view * vec4f(centre, 1.0) + vec4f(vertexInputs.position.xy * radius, 0.0, 0.0);
        vertexOutputs.position = uniforms.projection * seen;
        vertexOutputs.corner = vertexInputs.position.xy;
        vertexOutputs.shade = vec4f(vertexInputs.tint.rgb, vertexInputs.tint.a * (1.0 - smoothstep(0.4, 1.0, spent)));
      }`,
    fragmentSource: `
      uniform softness: f32;
      varying corner: vec2f;
      varying shade: vec4f;
      @fragment
      fn main(input: FragmentInputs) -> FragmentOutputs {
        let cover = 1.0 - smoothstep(1.0 - uniforms.softness, 1.0, length(fragmentInputs.corner));
        fragmentOutputs.color = vec4f(fragmentInputs.shade.rgb, fragmentInputs.shade.a * cover);
      }`,
  },
};
