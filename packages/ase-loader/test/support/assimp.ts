// Poses a model from what assimp makes of it, with three.js for the algebra.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Matrix4, Quaternion, Vector3 } from 'three';

export function importWithAssimp(content, extension) {
  const folder = mkdtempSync(join(tmpdir(), 'ase-assimp-'));
  try {
    const [model, json] = [join(folder, `model.${extension}`), join(folder, 'scene.json')];
    writeFileSync(model, content);
    execFileSync('assimp', ['export', model, json, '-fassjson'], { stdio: 'ignore' });
    const scene = JSON.parse(readFileSync(json, 'utf8'));
    if (/3ds/i.test(extension)) for (const channel of scene.animations?.[0].channels ?? []) reorderTurns(channel);
    return scene;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * A 3DS rotation key is the turn since the key before. assimp 5.2 applies it on the wrong side, which shows when the
 * axis changes: its poses then differ from the ASE export of the same scene. This applies each on the right one.
 */
function reorderTurns({ rotationkeys = [] }) {
  const theirs = rotationkeys.map(([, [w, x, y, z]]) => new Quaternion(x, y, z, w).normalize());
  const reached = new Quaternion();
  theirs.forEach((rotation, key) => {
    const { x, y, z, w } = reached.premultiply(
      (theirs[key - 1] ?? new Quaternion()).clone().invert().multiply(rotation),
    );
    rotationkeys[key][1] = [w, x, y, z];
  });
}

function sample(keys, tick, make, mix) {
  const after = keys.findIndex(([time]) => time >= tick);
  if (after <= 0) return make(keys.at(after)[1]);
  const [[from, a], [to, b]] = keys.slice(after - 1);
  return make(a)[mix](make(b), (tick - from) / (to - from));
}

function localMatrix({ name, transformation }, animation, tick) {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const local = new Matrix4().set(...transformation).decompose(position, rotation, scale);
  const channel = animation?.channels.find((candidate) => candidate.name === name);
  if (!channel) return local;
  const { positionkeys, rotationkeys, scalingkeys } = channel;
  const vector = (keys, rest) => (keys ? sample(keys, tick, (value) => new Vector3(...value), 'lerp') : rest);
  const quaternion = ([w, x, y, z]) => new Quaternion(x, y, z, w).normalize();
  const turn = rotationkeys ? sample(rotationkeys, tick, quaternion, 'slerp') : rotation;
  return local.compose(vector(positionkeys, position), turn, vector(scalingkeys, scale));
}

/** The world vertices of each node that has meshes, skins applied: at a tick of one of its animations, or else at rest. */
export function poseWithAssimp({ rootnode, meshes }, animation, tick) {
  const placed = [];
  const visit = (node, parent) => {
    const world = parent.clone().multiply(localMatrix(node, animation, tick));
    placed.push({ ...node, world });
    for (const child of node.children ?? []) visit(child, world);
  };
  visit(rootnode, new Matrix4());
  const pointsOf = ({ vertices, bones = [] }, world) => {
    const points = Array.from({ length: vertices.length / 3 }, (_, i) => new Vector3().fromArray(vertices, i * 3));
    const sums = points.map(() => ({ point: new Vector3(), weight: 0 }));
    for (const { name, offsetmatrix, weights = [] } of bones) {
      const joint = placed.find((node) => node.name === name);
      if (!joint) continue;
      const matrix = joint.world.clone().multiply(new Matrix4().set(...offsetmatrix));
      for (const [vertex, weight] of weights) {
        sums[vertex].point.addScaledVector(points[vertex].clone().applyMatrix4(matrix), weight);
        sums[vertex].weight += weight;
      }
    }
    return sums.map(({ point, weight }, i) =>
      weight > 0 ? point.divideScalar(weight) : points[i].applyMatrix4(world),
    );
  };
  return placed
    .filter((node) => node.meshes)
    .map(({ name, meshes: own, world }) => ({ name, points: own.flatMap((index) => pointsOf(meshes[index], world)) }));
}
