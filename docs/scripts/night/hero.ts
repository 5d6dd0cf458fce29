import type { Node } from '@gltf-transform/core';
import { BoxGeometry, CapsuleGeometry, ConeGeometry, Matrix4, SphereGeometry, type BufferGeometry } from 'three';
import { Model } from './model';

type Point = [number, number, number];

interface Joint {
  parent?: string;
  /** Where it is at rest, in the model's space. The figure faces +Z. */
  at: Point;
  /** Its turn about X at a phase of the walk, in radians. */
  swing(phase: number): number;
}

const HIP_HEIGHT = 0.84;
const KEYS = 16;
const STRIDE_SECONDS = 0.8;

function limbs(side: string, x: number, lead: number): Record<string, Joint> {
  const hip = (phase: number): number => 0.55 * Math.sin(phase + lead);
  const knee = (phase: number): number => 1.1 * Math.max(0, -Math.cos(phase + lead));
  return {
    [`thigh.${side}`]: { parent: 'hips', at: [0.12 * x, HIP_HEIGHT, 0], swing: hip },
    [`shin.${side}`]: { parent: `thigh.${side}`, at: [0.12 * x, 0.46, 0], swing: knee },
    [`foot.${side}`]: {
      parent: `shin.${side}`,
      at: [0.12 * x, 0.1, 0],
      swing: (phase) => -hip(phase) - 0.7 * knee(phase),
    },
    [`arm.${side}`]: { parent: 'hips', at: [0.28 * x, 1.32, 0], swing: (phase) => -hip(phase) },
  };
}

const JOINTS: Record<string, Joint> = {
  hips: { at: [0, HIP_HEIGHT, 0], swing: () => 0 },
  ...limbs('L', 1, 0),
  ...limbs('R', -1, Math.PI),
};
const NAMES = Object.keys(JOINTS);

/** Each shape with its colour, and the joints that move it above and below the knee. */
function listShapes(): [color: string, shape: BufferGeometry, upper: string, lower?: string][] {
  return [
    ['#c8402e', new CapsuleGeometry(0.22, 0.32, 4, 10).translate(0, 1.1, 0), 'hips'],
    ['#e8b894', new SphereGeometry(0.15, 12, 8).translate(0, 1.58, 0), 'hips'],
    ['#e9e2cf', new ConeGeometry(0.17, 0.26, 12).translate(0, 1.77, -0.01), 'hips'],
    ...(['L', 'R'] as const).flatMap((side, i): ReturnType<typeof listShapes> => {
      const x = 1 - 2 * i;
      return [
        ['#c8402e', new CapsuleGeometry(0.065, 0.45, 3, 8).translate(0.28 * x, 1.08, 0), `arm.${side}`],
        [
          '#39466b',
          new CapsuleGeometry(0.085, 0.66, 3, 8, 8).translate(0.12 * x, 0.5, 0),
          `thigh.${side}`,
          `shin.${side}`,
        ],
        ['#3a2a20', new BoxGeometry(0.16, 0.14, 0.3).translate(0.12 * x, 0.07, 0.05), `foot.${side}`],
      ];
    }),
  ];
}

function addClip(model: Model, name: string, nodes: Node[], strength: number): void {
  const { document } = model;
  const clip = document.createAnimation(name);
  const phases = Array.from({ length: KEYS + 1 }, (_, key) => (2 * Math.PI * key) / KEYS);
  const times = model.accessor(
    'SCALAR',
    Float32Array.from(phases, (_, key) => (STRIDE_SECONDS * key) / KEYS),
  );
  const addTrack = (node: Node, path: 'rotation' | 'translation', value: (phase: number) => number[]): void => {
    const values = model.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', Float32Array.from(phases.flatMap(value)));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
    clip
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };
  NAMES.forEach((joint, i) =>
    addTrack(nodes[i], 'rotation', (phase) => {
      const half = (strength * JOINTS[joint].swing(phase)) / 2;
      return [Math.sin(half), 0, 0, Math.cos(half)];
    }),
  );
  // The hips dip as the legs part, which keeps the standing foot on the ground.
  addTrack(nodes[0], 'translation', (phase) => [
    0,
    0.1 + (HIP_HEIGHT - 0.1) * Math.cos(strength * JOINTS['thigh.L'].swing(phase)),
    0,
  ]);
}

/** A skinned figure 1.8 m tall, with the clips Idle and Walk. */
export function makeHero(): Promise<Uint8Array> {
  const model = new Model();
  const nodes: Node[] = [];
  for (const [name, { parent, at }] of Object.entries(JOINTS)) {
    const offset = at.map((value, axis) => value - (parent ? JOINTS[parent].at[axis] : 0)) as Point;
    nodes.push(model.node(name, null, offset, parent ? nodes[NAMES.indexOf(parent)] : undefined));
  }
  const unbind = NAMES.flatMap((name) => new Matrix4().makeTranslation(...JOINTS[name].at).invert().elements);
  const skin = model.document.createSkin().setInverseBindMatrices(model.accessor('MAT4', Float32Array.from(unbind)));
  for (const node of nodes) skin.addJoint(node);

  const primitives = listShapes().map(([color, shape, upper, lower]) => {
    const { position } = shape.attributes;
    const shares = Array.from({ length: position.count }, (_, i) =>
      lower ? Math.min(1, Math.max(0, (0.54 - position.getY(i)) / 0.16)) : 0,
    );
    const joints = shares.flatMap((share) => [
      share < 1 ? NAMES.indexOf(upper) : 0,
      lower && share > 0 ? NAMES.indexOf(lower) : 0,
      0,
      0,
    ]);
    return model
      .primitive(model.material(color, color), shape)
      .setAttribute('JOINTS_0', model.accessor('VEC4', Uint8Array.from(joints)))
      .setAttribute(
        'WEIGHTS_0',
        model.accessor('VEC4', Float32Array.from(shares.flatMap((share) => [1 - share, share, 0, 0]))),
      );
  });
  model.node('hero', model.mesh(...primitives)).setSkin(skin);
  addClip(model, 'Idle', nodes, 0);
  addClip(model, 'Walk', nodes, 1);
  return model.toGlb();
}
