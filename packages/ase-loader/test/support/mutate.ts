import { createPose, parseAse, poseMatrices, sampleClip, worldMeshes, writeAse } from '@engine/ase-loader';
import { parse3ds } from '@engine/ase-loader/3ds';
import { parseX } from '@engine/ase-loader/x';
import { createRandom, EngineError, randomIndex } from '@engine/math';
import { EVERYTHING } from './ase';
import { compressX, FOLD_3DS, QUAD_X, TRIANGLE_X } from './binary';
import { ARM_X, CART_3DS } from './moving';

const WORDS = [
  '{',
  '}',
  '"',
  '*',
  '\n',
  '\0',
  '\xff\xff\xff\x7f',
  ' -1 ',
  ' 0 ',
  ' 4294967295 ',
  ' 1e17 ',
  ' 1e-30 ',
  '1.#QNAN',
  ',',
  ' *MESH { ',
  ' *GROUP "a" { ',
];

/** Files to damage, each with its reader. */
export const SAMPLES = {
  ase: [Buffer.from(EVERYTHING), parseAse],
  'written ase': [Buffer.from(writeAse(parseAse(EVERYTHING))), parseAse],
  '3ds': [FOLD_3DS, parse3ds],
  'moving 3ds': [CART_3DS, parse3ds],
  'moving x': [Buffer.from(ARM_X), parseX],
  'text x': [Buffer.from(QUAD_X), parseX],
  'binary x': [TRIANGLE_X, parseX],
  'compressed x': [compressX(QUAD_X, 200), parseX],
};

/** The same seed gives the same damage. */
export function mutate(bytes, seed) {
  const random = createRandom(seed);
  const pick = (count) => randomIndex(random, count);
  let text = bytes.toString('latin1');
  for (let edits = 1 + pick(6); edits > 0; edits--) {
    const [at, from, word] = [pick(text.length + 1), pick(text.length + 1), WORDS[pick(WORDS.length)]];
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const choices = [
      () => head + String.fromCharCode(pick(256)) + tail.slice(1),
      () => head + word + tail.slice(word.length),
      () => head + word + tail,
      () => head + tail.replace(/ [-\d.]+/, word),
      () => head + tail.slice(pick(60)),
      () => head + text.slice(from, from + pick(300)) + tail,
      () => (pick(4) === 0 ? head : text),
    ];
    text = choices[pick(choices.length)]();
  }
  return Buffer.from(text, 'latin1');
}

/** Gives a scene that is fit to draw and to play, or nothing after one of our errors. Anything else throws. */
export function readDamaged(bytes, read) {
  let scene;
  try {
    scene = read(bytes);
  } catch (error) {
    if (error instanceof EngineError) return undefined;
    throw error;
  }
  const pose = createPose(scene);
  for (const clip of scene.clips) sampleClip(clip, clip.duration / 3, pose);
  const lists = [poseMatrices(scene, pose, new Float64Array(scene.nodes.length * 16))];
  for (const { positions, normals, uvs = [] } of worldMeshes(scene)) lists.push(positions, normals, uvs);
  if (!lists.every((list) => list.every(Number.isFinite)))
    throw new Error('The scene holds a number that is not finite.');
  return scene;
}
