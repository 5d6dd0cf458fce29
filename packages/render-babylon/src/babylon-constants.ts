// The values of Babylon's Constants, which a bundler cannot shake down to the few that are used.
export const RGBA = 5;
export const UNSIGNED_BYTE = 0;
export const FLOAT = 1;
export const DEPTH24_STENCIL8 = 13;

export const NEAREST = 1;
export const BILINEAR = 2;
export const CLAMP = 0;
export const WRAP = 1;

export const TRIANGLE_LIST = 0;
export const WIREFRAME = 1;
export const LINE_LIST = 4;
export const CLOCKWISE = 0;

export const BLEND_OFF = 0;
export const BLEND_ADD_BY_ALPHA = 1;
export const BLEND_ADD = 11;

export const LESS = 0x0201;
export const EQUAL = 0x0202;
export const LESS_OR_EQUAL = 0x0203;
export const GREATER = 0x0204;
export const GREATER_OR_EQUAL = 0x0206;
export const ALWAYS = 0x0207;

export const ZERO = 0;
export const KEEP = 0x1e00;
export const INCREMENT_WRAP = 0x8507;
export const DECREMENT_WRAP = 0x8508;

export const GLSL = 0;
export const WGSL = 1;

export const DEPTH32_FLOAT = 14;
export const BLEND_OVER = 2;

export const POINT_LIGHT = 0;
export const DIRECTIONAL_LIGHT = 1;
export const SPOT_LIGHT = 2;
export const HEMISPHERIC_LIGHT = 3;
export const CLUSTERED_LIGHTS = 5;

export const FALLOFF_DEFAULT = 0;
export const FALLOFF_PHYSICAL = 1;
export const FALLOFF_GLTF = 2;
