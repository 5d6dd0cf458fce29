import { KHRLightsPunctual } from '@gltf-transform/extensions';
import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  LatheGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector2,
  type BufferGeometry,
} from 'three';
import { Model, type Pattern } from './model';

const YARD = 11;
/** The hall stands at the far end of the yard. Its doorway is in the wall at this z. */
const FRONT = -3;
// prettier-ignore
const PINES = [[-4.5, 2, 1], [5, 0.5, 1.15], [-8, -3, 1.3], [8, -6, 1.2], [7.5, 6.5, 1], [-7.5, 7.5, 1.2]];
// prettier-ignore
const TORCHES = [[-2.2, -1.8], [2.2, -1.8], [-2, -7.5], [3, 5]];

const scatter = (a: number, b: number): number => Math.abs(Math.sin(127.1 * a + 311.7 * b) * 43758.5) % 1;

const masonry: Pattern = (u, v) => {
  const row = Math.floor(4 * v);
  const along = 2 * u + (row % 2) / 2;
  const isJoint = (4 * v) % 1 < 0.07 || along % 1 < 0.035;
  const shade = isJoint ? 0.5 : 0.76 + 0.18 * scatter(row, Math.floor(along) % 2) + 0.06 * scatter(u, v);
  return [shade, shade, shade, 1];
};

const planks: Pattern = (u, v) => {
  const shade =
    (6 * u) % 1 < 0.08 ? 0.45 : 0.8 + 0.14 * scatter(Math.floor(6 * u), 1) + 0.06 * scatter(u, Math.floor(4 * v));
  return [shade, shade, shade, 1];
};

/** Four branches of needles, which hang from the tip of a cone. */
const needles: Pattern = (u, v) => {
  const across = 2 * Math.abs(((4 * u) % 1) - 0.5);
  const isNeedle = across < 0.25 + 2 * v && (across < 0.2 || (10 * v + 1.5 * across) % 1 < 0.6);
  const shade = 0.7 + 0.3 * across;
  return [shade, shade, shade, +isNeedle];
};

/** A box between two corners, whose texture repeats every 1.6 m. */
function block(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): BufferGeometry {
  const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  const { position, normal, uv } = box.attributes;
  for (let i = 0; i < uv.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    uv.setXY(i, (normal.getX(i) ? z : x) / 1.6, (normal.getY(i) ? z : y) / 1.6);
  }
  return box;
}

function ground(): BufferGeometry {
  const sheet = new PlaneGeometry(2 * YARD, 2 * YARD, 22, 22).rotateX(-Math.PI / 2);
  const { position } = sheet.attributes;
  for (let i = 0; i < position.count; i++) {
    const mound = (x: number, z: number): number =>
      Math.exp(-((position.getX(i) - x) ** 2 + (position.getZ(i) - z) ** 2) / 7);
    position.setY(i, 0.9 * mound(-6, 5) + 0.6 * mound(7, 3));
  }
  sheet.computeVertexNormals();
  return sheet;
}

function walls(): BufferGeometry[] {
  return [
    ...[-1, 1].flatMap((side) => [
      block(side * YARD - 0.3, -1, -YARD, side * YARD + 0.3, 2.2, YARD),
      block(-YARD, -1, side * YARD - 0.3, YARD, 2.2, side * YARD + 0.3),
      block(side * 4 - 0.2, 0, -10, side * 4 + 0.2, 4, FRONT - 0.4),
      block(side * 2.5 - 1.7, 0, FRONT - 0.4, side * 2.5 + 1.7, 4, FRONT),
    ]),
    block(-0.8, 2.6, FRONT - 0.4, 0.8, 4, FRONT),
    block(-4.2, 0, -10.4, 4.2, 4, -10),
    block(-4.5, 4, -10.7, 4.5, 4.3, FRONT + 0.3),
    block(-3.8, -0.2, -10, 3.8, 0.2, FRONT - 0.01),
  ];
}

/** A walled yard with pines and torches, and a hall with a door and a bell. */
export function makeLevel(): Promise<Uint8Array> {
  const model = new Model();
  const wood = model.material('wood', '#9a6a3e', planks);
  const iron = model.material('iron', '#34363c');
  model.node('ground', model.mesh(model.primitive(model.material('earth', '#5b4a3a'), ground())));
  model.node('walls', model.mesh(model.primitive(model.material('stone', '#b4aea4', masonry), ...walls())));
  // The door's origin is its hinge.
  model.node('door', model.mesh(model.primitive(wood, block(0, 0, -0.05, 1.6, 2.4, 0.05))), [-0.8, 0.2, FRONT - 0.3]);

  const outline = [
    [0.5, 0],
    [0.4, 0.12],
    [0.3, 0.45],
    [0.2, 0.65],
    [0.03, 0.72],
    [0.03, 2],
  ].map(([x, y]) => new Vector2(x, y));
  const bronze = model.material('bronze', '#d9a441').setRoughnessFactor(0.4).setDoubleSided(true);
  model.node('bell', model.mesh(model.primitive(bronze, new LatheGeometry(outline, 16))), [1, 2, -7.5]);

  const trunk = model.mesh(
    model.primitive(model.material('bark', '#5a4030'), new CylinderGeometry(0.05, 0.2, 5, 7).translate(0, 2, 0)),
  );
  const green = model.material('needles', '#3f7a4a', needles).setAlphaMode('MASK').setDoubleSided(true);
  const tiers = [0, 1, 2, 3].map((i) =>
    new ConeGeometry(1.6 - 0.33 * i, 1.5, 12, 1, true).rotateY(i).translate(0, 2.3 + 0.7 * i, 0),
  );
  const crown = model.mesh(model.primitive(green, ...tiers));
  for (const [x, z, size] of PINES) {
    model.node('needles', crown, undefined, model.node('pine', trunk, [x, 0, z]).setScale([size, size, size]));
  }

  const lights = model.document.createExtension(KHRLightsPunctual);
  const post = model.mesh(model.primitive(iron, new CylinderGeometry(0.04, 0.05, 2, 6).translate(0, 1, 0)));
  const fire = model.material('fire', '#000').setEmissiveFactor([1, 0.62, 0.2]);
  const flame = model.mesh(model.primitive(fire, new SphereGeometry(0.11, 8, 6).scale(1, 2.2, 1)));
  for (const [x, z] of TORCHES) {
    const light = lights.createLight('torch').setType('point').setColor([1, 0.6, 0.28]).setIntensity(18).setRange(12);
    model
      .node('flame', flame, [0, 2.2, 0], model.node('post', post, [x, 0, z]))
      .setExtension('KHR_lights_punctual', light);
  }
  return model.toGlb();
}
