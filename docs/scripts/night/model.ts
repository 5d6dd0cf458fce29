import {
  Document,
  NodeIO,
  type Accessor,
  type GLTF,
  type Material,
  type Mesh,
  type Node,
  type Primitive,
  type Scene,
  type TypedArray,
} from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { Color, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const SEMANTICS = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0' };
const TEXTURE_SIZE = 128;

/** Red, green, blue and alpha from 0 to 1, at a place in a texture from 0 to 1. */
export type Pattern = (u: number, v: number) => [number, number, number, number];

/** A glTF file in the making, whose shapes come from three.js's geometry builders. */
export class Model {
  readonly document = new Document();
  readonly scene: Scene = this.document.createScene();
  private readonly buffer = this.document.createBuffer();

  accessor(type: GLTF.AccessorType, values: TypedArray): Accessor {
    return this.document.createAccessor().setType(type).setArray(values).setBuffer(this.buffer);
  }

  material(name: string, color: string, pattern?: Pattern): Material {
    const material = this.document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.9);
    const { r, g, b } = new Color(color);
    material.setBaseColorFactor([r, g, b, 1]);
    if (!pattern) return material;
    const data = new Uint8ClampedArray(4 * TEXTURE_SIZE ** 2);
    for (let i = 0; i < TEXTURE_SIZE ** 2; i++) {
      const texel = pattern(
        ((i % TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE,
        (Math.floor(i / TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE,
      );
      data.set(
        texel.map((value) => 255 * value),
        4 * i,
      );
    }
    const image = encode({ width: TEXTURE_SIZE, height: TEXTURE_SIZE, data });
    return material.setBaseColorTexture(this.document.createTexture(name).setImage(image).setMimeType('image/png'));
  }

  primitive(material: Material, ...shapes: BufferGeometry[]): Primitive {
    const { attributes, index } = mergeGeometries(shapes);
    const primitive = this.document.createPrimitive().setMaterial(material);
    for (const [name, semantic] of Object.entries(SEMANTICS)) {
      primitive.setAttribute(
        semantic,
        this.accessor(name === 'uv' ? 'VEC2' : 'VEC3', Float32Array.from(attributes[name].array)),
      );
    }
    return primitive.setIndices(index && this.accessor('SCALAR', Uint16Array.from(index.array)));
  }

  mesh(...primitives: Primitive[]): Mesh {
    return primitives.reduce((mesh, primitive) => mesh.addPrimitive(primitive), this.document.createMesh());
  }

  node(
    name: string,
    mesh: Mesh | null,
    at: [number, number, number] = [0, 0, 0],
    parent: Node | Scene = this.scene,
  ): Node {
    const node = this.document.createNode(name).setMesh(mesh).setTranslation(at);
    parent.addChild(node);
    return node;
  }

  toGlb(): Promise<Uint8Array> {
    return new NodeIO().registerExtensions([KHRLightsPunctual]).writeBinary(this.document);
  }
}
