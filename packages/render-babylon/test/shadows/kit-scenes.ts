// Scenes built from the corpus's glTF kit, as a game would build them. The page must serve the kit as `kit/`.
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { createRandom } from '@engine/math';
import { createScene, type Triple } from './page-tools';

export interface PosedScene {
  scene: Scene;
  lights: ShadowLight[];
  /** Moves everything to where it is in a frame. */
  pose(frame: number): void;
}

const GLTF_FALLOFF = 2;

async function load(scene: Scene, name: string): Promise<AssetContainer> {
  const container = await LoadAssetContainerAsync(`kit/${name}.glb`, scene, {
    pluginOptions: { gltf: { animationStartMode: 0 } },
  });
  for (const mesh of container.meshes) mesh.receiveShadows = true;
  return container;
}

function place(container: AssetContainer, at: Triple, turn = 0, instanced = false) {
  const { rootNodes, animationGroups } = container.instantiateModelsToScene(undefined, false, {
    doNotInstantiate: !instanced,
  });
  const root = new TransformNode('placed', container.scene);
  root.position.set(...at);
  root.rotation.y = turn;
  for (const node of rootNodes) node.parent = root;
  return { root, animationGroups };
}

export interface HallOptions {
  lights?: number;
  characters?: number;
  /** Makes the level of instances whose sources stay in their containers, rather than of clones. */
  instanced?: boolean;
  /** Adds this many props beyond the walls, where nothing sees or lights them, as the rest of a large level. */
  outside?: number;
  /** Moves each light by a few centimetres in every frame. */
  flicker?: boolean;
}

/** A floor of 6×6 tiles with three walls, torches in rows of four, a prop by each, and characters that walk in circles. */
export async function createHall(engine: AbstractEngine, options: HallOptions = {}): Promise<PosedScene> {
  const { lights: lightCount = 8, characters = 8, instanced = false, flicker = false, outside = 0 } = options;
  const scene = createScene(engine, [0, 5, -14], [0, 0.5, -2]);
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.05;
  const names = ['floor_tile_large', 'wall', 'wall_gated', 'Rogue_Hooded', 'pillar', 'barrel_large', 'crates_stacked'];
  const containers = await Promise.all(names.map((name) => load(scene, name)));
  const [floor, wall, gate, rogue, ...props] = containers;
  for (let i = 0; i < 6; i++) {
    const along = 4 * i - 10;
    for (let k = 0; k < 6; k++) place(floor, [along, 0, 4 * k - 10], 0, instanced);
    place(wall, [-12, 0, along], Math.PI / 2, instanced);
    place(wall, [along, 0, 12], 0, instanced);
    place(gate, [12, 0, along], Math.PI / 2, instanced);
  }
  for (let i = 0; i < outside; i++)
    place(props[i % 3], [4 * (i % 50) - 100, 0, -30 - 4 * Math.floor(i / 50)], i, instanced);
  const rows = Math.ceil(lightCount / 4);
  const places = Array.from(
    { length: lightCount },
    (_, i) => new Vector3(6 * (i % 4) - 9, 3, ((2 * (i >> 2) + 1) / rows - 1) * 10),
  );
  const lights = places.map((at, i) => {
    place(props[i % 3], [at.x + 1.6, 0, at.z + 1.4], i, instanced);
    const light = new PointLight('torch', at.clone(), scene);
    return Object.assign(light, {
      range: 10,
      intensity: 14,
      falloffType: GLTF_FALLOFF,
      diffuse: new Color3(1, 0.8, 0.6),
    });
  });
  const walkers = Array.from({ length: characters }, () => {
    const { root, animationGroups } = place(rogue, [0, 0, 0]);
    const walk = animationGroups.find(({ name }) => name.endsWith('Walking_A')) as AnimationGroup;
    for (const group of animationGroups) if (group !== walk) group.dispose();
    return { root, walk: walk.start(true).pause() };
  });
  for (const material of containers.flatMap(({ materials }) => materials)) {
    (material as PBRMaterial).maxSimultaneousLights = Math.min(lightCount, 8) + 1;
  }
  const pose = (frame: number): void => {
    for (let i = 0; i < walkers.length; i++) {
      const { root, walk } = walkers[i];
      const { x, z } = places[i % lightCount];
      const angle = frame * 0.02 + i * 1.7;
      root.position.set(x - 0.8 + 1.3 * Math.cos(angle), 0.05, z - 1.2 + 1.3 * Math.sin(angle));
      root.rotation.y = -angle;
      walk.goToFrame((frame + 7 * i) % walk.to);
    }
    for (let i = 0; i < lights.length && flicker; i++) lights[i].position.x = places[i].x + 0.03 * Math.sin(frame + i);
  };
  pose(0);
  return { scene, lights, pose };
}

/** Instanced pines, 9 to 14 m tall, on 120 m of ground under a sun. The camera walks among them. */
export async function createForest(engine: AbstractEngine, { pines = 200 } = {}): Promise<PosedScene> {
  const scene = createScene(engine, [0, 4, -45], [0, 0, -25]);
  const camera = Object.assign(scene.cameras[0], { minZ: 0.3, maxZ: 200 });
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.25;
  const sun = Object.assign(new DirectionalLight('sun', new Vector3(0.5, -0.8, 0.3), scene), { intensity: 2.5 });
  const ground = CreateGround('ground', { width: 140, height: 140 }, scene);
  ground.material = Object.assign(new PBRMaterial('earth', scene), {
    metallic: 0,
    roughness: 1,
    albedoColor: new Color3(0.5, 0.45, 0.3),
  });
  ground.receiveShadows = true;
  const pine = await load(scene, 'pine');
  const random = createRandom(1);
  const side = 120 * Math.sqrt(pines / 200);
  for (let i = 0; i < pines; i++) {
    const x = (random() - 0.5) * side;
    const { root } = place(pine, [x + 3 * Math.sign(x), 0, random() * side - 50], 7 * random(), true);
    root.scaling.setAll((9 + 5 * random()) / 75);
  }
  return { scene, lights: [sun], pose: (frame) => void (camera.position.z = -45 + 0.05 * frame) };
}
