import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import {
  blendPoses,
  createPose,
  parseAse,
  parseModel,
  sampleClip,
  withClips,
  type SceneData,
} from '@engine/ase-loader';
import { createModel } from '@engine/ase-loader/babylon';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const hint = document.querySelector('p') as HTMLElement;
const LINKS = 14;
const FACES = '021 123 456 576 015 054 267 273 046 062 137 175'.split(' ');

/** One link of an arm as ASE text: a box, with turns that sway it in frames 0 to 60 and curl it in 60 to 120. */
function link(i: number): string {
  const half = 0.85 - 0.052 * i;
  const corner = (v: number): number[] => [v & 1 ? half : -half, v & 2 ? half : -half, 0.5 * i + (v & 4 ? 0.44 : 0)];
  const keys = Array.from({ length: 120 }, (_, frame) => {
    const sway = `0 1 0 ${0.016 * Math.cos((frame * Math.PI) / 30 - i * 0.45)}`;
    const curl = `1 0 0.8 ${0.0018 * i * Math.sin((frame * Math.PI) / 30)}`;
    return `*CONTROL_ROT_SAMPLE ${(frame + 1) * 160} ${frame < 60 ? sway : curl}`;
  });
  return `*GEOMOBJECT { *NODE_NAME "link ${i}" ${i > 0 ? `*NODE_PARENT "link ${i - 1}"` : ''}
    *NODE_TM { *TM_ROW3 0 0 ${0.5 * i} }
    *MESH {
      *MESH_VERTEX_LIST { ${[0, 1, 2, 3, 4, 5, 6, 7].map((v) => `*MESH_VERTEX ${v} ${corner(v).join(' ')}`).join(' ')} }
      *MESH_FACE_LIST { ${FACES.map(([a, b, c], f) => `*MESH_FACE ${f}: A: ${a} B: ${b} C: ${c}`).join(' ')} }
    }
    *TM_ANIMATION { *CONTROL_ROT_TRACK { ${i > 0 ? keys.join(' ') : ''} } }
    *WIREFRAME_COLOR ${0.15 + 0.06 * i} ${0.7 - 0.015 * i} ${0.9 - 0.045 * i} }`;
}

const engine = new Engine(canvas, true);
const scene = new Scene(engine);
scene.useRightHandedSystem = true;
scene.clearColor.set(0.08, 0.1, 0.14, 1);
new HemisphericLight('sky', new Vector3(0.5, 1, 0.8), scene).groundColor.set(0.3, 0.3, 0.4);
const camera = new ArcRotateCamera('eye', 1.1, 1.3, 10, Vector3.Zero(), scene);
camera.attachControl();

let mix = 0;
let shown: { animate(seconds: number): void; dispose(): void } | undefined;

function show(data: SceneData): void {
  shown?.dispose();
  const model = createModel(scene, data, { animationGroups: false });
  const { min, max } = model.root.getHierarchyBoundingVectors();
  const size = Vector3.Distance(min, max) || 1;
  camera.target.copyFrom(Vector3.Center(min, max));
  Object.assign(camera, { radius: size * 1.45, minZ: size / 100, maxZ: size * 100, wheelDeltaPercentage: 0.01 });
  const [pose, other] = [createPose(data), createPose(data)];
  const [first, second = first] = data.clips.map((clip) => ({ ...clip, loop: true }));
  const animate = (seconds: number): void => {
    if (first)
      model.applyPose(blendPoses(sampleClip(first, seconds, pose), sampleClip(second, seconds, other), mix, pose));
  };
  shown = { animate, dispose: model.dispose };
}

const arm = parseAse(Array.from({ length: LINKS }, (_, i) => link(i)).join('\n'));
show(withClips(arm, { sway: { from: 0, to: 60 }, curl: { from: 60, to: 120 } }));
hint.textContent = 'Move the pointer across to blend two clips. Drop an .ase, .3ds or .x file here to see your own.';

canvas.addEventListener('pointermove', ({ offsetX }) => (mix = offsetX / canvas.clientWidth));
canvas.addEventListener('dragover', (event) => event.preventDefault());
canvas.addEventListener('drop', async (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  try {
    const data = await parseModel(await file.arrayBuffer(), { name: file.name });
    show(data);
    hint.textContent = `${file.name}: ${data.nodes.length} nodes. ${data.warnings[0]?.message ?? ''}`;
  } catch (error) {
    hint.textContent = `${file.name}: ${(error as Error).message}`;
  }
});
engine.runRenderLoop(() => {
  engine.resize();
  shown?.animate(performance.now() / 1000);
  scene.render();
});
