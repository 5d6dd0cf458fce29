const TYPE = '(?:float|int|uint|bool|[iu]?vec[234])';
const SCALARS: Record<string, string> = { float: 'f32', int: 'i32', uint: 'u32' };

/**
 * Shaders are written once, in the part of GLSL that maps line by line onto WGSL, because Babylon's own translator
 * is a download from a CDN. That part has braces on every branch, no `?:`, no assignment to a swizzle or parameter,
 * and no implicit conversion. Uniforms, inputs and outputs carry the prefixes that Babylon's WGSL gives them.
 */
export function translate(source: string, wgsl: boolean): string {
  if (!wgsl) {
    return source
      .replace(/vertexInputs\.vertexIndex/g, 'gl_VertexID')
      .replace(/vertexInputs\.instanceIndex/g, 'gl_InstanceID')
      .replace(/fragmentOutputs\.fragDepth/g, 'gl_FragDepth')
      .replace(/vertexOutputs\.position/g, 'gl_Position')
      .replace(/fragmentInputs\.position/g, 'gl_FragCoord')
      .replace(/fragmentOutputs\.color/g, 'gl_FragColor')
      .replace(/\b(uniforms|vertexInputs|vertexOutputs|fragmentInputs)\./g, '')
      .replace(/uniform (sampler2D|depth2D)/g, 'uniform highp sampler2D')
      .replace(/uniform depthArray/g, 'uniform highp sampler2DArray')
      .replace(/depthFetch\((.*?), 0\)/g, 'texelFetch($1, 0).r');
  }
  const main = source.includes('vertexOutputs.position')
    ? '@vertex\nfn main(input: VertexInputs) -> FragmentInputs'
    : '@fragment\nfn main(input: FragmentInputs) -> FragmentOutputs';
  const declaration = new RegExp(`\\b(${TYPE}) (\\w+)`, 'g');
  return source
    .replace('void main()', main)
    .replace(/uniform sampler2D (\w+)/g, 'var $1: texture_2d<f32>')
    .replace(/uniform depth2D (\w+)/g, 'var $1: texture_depth_2d')
    .replace(/uniform depthArray (\w+)/g, 'var $1: texture_depth_2d_array')
    .replace(/^(uniform|attribute|flat varying) (\w+) (\w+)/gm, '$1 $3: $2')
    .replace(
      new RegExp(`^(${TYPE}) (\\w+)\\((.*)\\) {`, 'gm'),
      (_, result: string, name: string, list: string) =>
        `fn ${name}(${list.replace(declaration, '$2: $1')}) -> ${result} {`,
    )
    .replace(new RegExp(`\\b(${TYPE}) (\\w+)\\[(\\d+)\\];`, 'g'), 'var $2: array<$1, $3>;')
    .replace(declaration, 'var $2: $1')
    .replace(/\b(float|int|uint)\b/g, (type) => SCALARS[type])
    .replace(/\b([iu]?)(vec[234])\b/g, (_, kind: string, vector: string) => vector + (kind || 'f'))
    .replace(/\b(texel|depth)Fetch/g, 'textureLoad')
    .replace(/\bdFd([xy])/g, 'dpd$1')
    .replace(/floatBitsToInt/g, 'bitcast<i32>')
    .replace(/intBitsToFloat/g, 'bitcast<f32>');
}
