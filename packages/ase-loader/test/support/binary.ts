// Small 3DS and DirectX files.
import { deflateRawSync } from 'node:zlib';

const bytesOf =
  (Type) =>
  (...values) =>
    Buffer.from(Type.from(values).buffer);
export const [words, longs, floats] = [Uint16Array, Uint32Array, Float32Array].map(bytesOf);
export const text = (value) => Buffer.from(`${value}\0`, 'latin1');

export function chunk(id, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([words(id), longs(body.length + 6), body]);
}

/** A fold of two triangles, split along its crease, on a mirrored node. The materials come last. */
export const FOLD_3DS = chunk(
  0x4d4d,
  chunk(
    0x3d3d,
    chunk(
      0x4000,
      text('fold'),
      chunk(
        0x4100,
        chunk(0x4110, words(6), floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, -1)),
        chunk(0x4140, words(6), floats(0, 0, 1, 0, 0, 1, 0.5, 0, 0.5, 1, 1, 1)),
        chunk(0x4160, floats(-1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3)),
        chunk(
          0x4120,
          words(2, 0, 1, 2, 7, 3, 4, 5, 7),
          chunk(0x4130, text('Bl\xe4tter'), words(1, 1)),
          chunk(0x4150, longs(1, 1)),
        ),
      ),
    ),
    chunk(
      0xafff,
      chunk(0xa000, text('Bl\xe4tter')),
      chunk(0xa020, chunk(0x11, Buffer.from([255, 0, 51]))),
      chunk(0xa050, chunk(0x30, words(25))),
      chunk(0xa081),
      chunk(0xa200, chunk(0xa300, text('LEAF.TGA')), chunk(0xa354, floats(2)), chunk(0xa35c, floats(90))),
    ),
  ),
);

export const QUAD_X = `xof 0303txt 0032
template Vector { <3d82ab5e-62da-11cf-ab39-0020af71e433> FLOAT x; FLOAT y; FLOAT z; }
// A comment { with a brace
Material Red { 1;0;0;0.5;; 32; 1;1;1;; 0;0;0.25;; TextureFilename { "maps\\\\red.bmp"; } }
Mesh Quad {
  4; 0;0;1;, 0;1;1;, 1;1;1;, 1;0;1;;
  1; 4;0,1,2,3;;
  MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; }
  MeshMaterialList { 1; 1; 0;; { Red } }
}
Frame Outer {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,10,1;; }
  Frame 2nd { FrameTransformMatrix { 0,0,-1,0, 0,1,0,0, 1,0,0,0, 5,0,0,1;; } { Quad } }
}
`;

/** The same text as MSZIP, in blocks that refer back to one another. */
export function compressX(source, blockBytes) {
  const body = Buffer.from(source.slice(16));
  const blocks = [];
  for (let at = 0; at < body.length; at += blockBytes) {
    const plain = body.subarray(at, at + blockBytes);
    const packed = deflateRawSync(plain, at > 0 ? { dictionary: body.subarray(0, at) } : {});
    blocks.push(words(plain.length, packed.length + 2), Buffer.from('CK'), packed);
  }
  return Buffer.concat([Buffer.from('xof 0303tzip0032'), longs(source.length), ...blocks]);
}

/** One triangle in the binary form, with doubles, and with its UVs in a vertex declaration. */
export const TRIANGLE_X = Buffer.concat([
  Buffer.from('xof 0302bin 0064'),
  ...[words(1), longs(4), Buffer.from('Mesh'), words(10, 3), longs(3)],
  ...[words(7), longs(9), bytesOf(Float64Array)(0, 0, 1, 0, 1, 1, 1, 0, 1), words(6), longs(5, 1, 3, 0, 1, 2)],
  ...[
    words(1),
    longs(8),
    Buffer.from('DeclData'),
    words(10, 6),
    longs(12, 1, 1, 0, 5, 0, 6),
    floats(0, 1, 0, 0, 1, 1),
    words(11, 11),
  ],
]);
