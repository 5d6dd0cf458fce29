import { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { OpenPBRMaterial } from '@babylonjs/core/Materials/PBR/openpbrMaterial.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import { MotionBlurPostProcess } from '@babylonjs/core/PostProcesses/motionBlurPostProcess.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.multiRender.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ShadowOptions, Shadows } from '@engine/render-babylon';
import { createNodeMaterial } from './node-materials';
import type { OracleScene } from './oracle';
import { createFlatMesh, createMatte, createScene, type Triple } from './page-tools';

/** A floor under a red point light, a green spot and a blue sun, so that each colour channel shows one light. */
export class Yard {
  readonly scene: Scene;
  readonly camera: FreeCamera;
  readonly lights: [PointLight, SpotLight, DirectionalLight];
  readonly floor: Mesh;
  material: Material;
  options: ShadowOptions = {};
  oracle: Partial<OracleScene> = {};
  /** Runs between Babylon's own pictures and the shadows. */
  beforeShadows?: () => Promise<void>;
  afterShadows?: () => void;
  /** Runs once the shadows are on. */
  prepare?: (shadows: Shadows) => void;
  /** Moves the scene into the state that is checked. The shadows see a frame before it. */
  change?: (done: boolean) => void;

  constructor(engine: AbstractEngine, rightHanded = false, floatingOrigin = false) {
    const scene = (this.scene = createScene(engine, [1, 6, -9], [0, 0.5, 0], rightHanded, floatingOrigin));
    this.camera = scene.activeCamera as FreeCamera;
    this.lights = [
      new PointLight('red', new Vector3(-3, 5, -1), scene),
      new SpotLight('green', new Vector3(4, 6, 1), new Vector3(-0.6, -1, -0.2), 1.5, 2, scene),
      new DirectionalLight('blue', new Vector3(0.3, -1, -0.6), scene),
    ];
    paintLights(this.lights);
    this.lights[0].range = 14;
    this.lights[1].range = 18;
    new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.1;
    this.material = createMatte(scene);
    this.floor = this.add(CreateGround('floor', { width: 30, height: 30 }, scene), [0, 0, 0]);
  }

  add<Kind extends AbstractMesh>(mesh: Kind, at: Triple): Kind {
    mesh.position.set(...at);
    if (!mesh.isAnInstance) Object.assign(mesh, { material: this.material, receiveShadows: true });
    return mesh;
  }

  box(at: Triple, size = 1.5): Mesh {
    return this.add(CreateBox('box', { size }, this.scene), at);
  }

  /** A box, a ball, and a knot that shadows itself. */
  furnish(): Mesh[] {
    const knot = CreateTorusKnot('knot', { radius: 1, tube: 0.3, radialSegments: 48, tubularSegments: 8 }, this.scene);
    const ball = CreateSphere('ball', { diameter: 1.6, segments: 8 }, this.scene);
    return [this.box([-2.5, 0.75, 0.5]), this.add(ball, [2.8, 1.2, -1]), this.add(knot, [0, 2, 0])];
  }

  /** Adds a level sheet with a chequerboard of holes. */
  cutOut(width: number, height: number, y: number, material: Material = createMatte(this.scene)): Mesh {
    const { scene } = this;
    const texels = Uint8Array.from([1, 0, 1, 0, 0, 1, 0, 1].flatMap((solid) => [255, 255, 255, 255 * solid]));
    const texture = RawTexture.CreateRGBATexture(texels, 4, 2, scene, false, false, 1);
    texture.hasAlpha = true;
    Object.assign(
      material,
      'albedoTexture' in material ? { albedoTexture: texture, transparencyMode: 1 } : { diffuseTexture: texture },
    );
    return Object.assign(this.add(CreateGround('sheet', { width, height }, scene), [0, y, 0]), { material });
  }

  usePbr(): PBRMaterial {
    const material = Object.assign(new PBRMaterial('pbr', this.scene), { metallic: 0.1, roughness: 0.5 });
    this.floor.material = this.material = material;
    this.lights[0].intensity = this.lights[1].intensity = 30;
    return material;
  }
}

export function paintLights(lights: ShadowLight[]): void {
  lights.forEach((light, channel) => {
    light.diffuse = light.specular = Color3.FromArray([0, 1, 2].map((k) => Number(k === channel)));
  });
}

function twoSided(yard: Yard): Material {
  return Object.assign(createMatte(yard.scene), { backFaceCulling: false, twoSidedLighting: true });
}

function bendyColumn(yard: Yard): Mesh {
  const column = CreateCylinder('column', { height: 4, diameter: 1, subdivisions: 6, tessellation: 10 }, yard.scene);
  column.alwaysSelectAsActiveMesh = true;
  return yard.add(column, [0, 2, 0]);
}

function skin(yard: Yard, column: Mesh): void {
  const heights = [...(column.getVerticesData('position') ?? [])].filter((_, i) => i % 3 === 1);
  column.setVerticesData(
    'matricesIndices',
    heights.flatMap(() => [0, 1, 0, 0]),
  );
  column.setVerticesData(
    'matricesWeights',
    heights.flatMap((y) => [0.5 - y / 4, 0.5 + y / 4, 0, 0]),
  );
  column.skeleton = new Skeleton('spine', 'spine', yard.scene);
  const top = new Bone(
    'top',
    column.skeleton,
    new Bone('root', column.skeleton, null, Matrix.Identity()),
    Matrix.Identity(),
  );
  yard.change = (done) => top.setRotation(new Vector3(0, 0, done ? 1.3 : -0.4));
}

/** Leans a mesh along x in its vertex shader, by a uniform that the shadows know nothing of. */
class SwayPlugin extends MaterialPluginBase {
  lean = 0;
  constructor(material: Material) {
    super(material, 'Sway', 200, undefined, true, true);
  }
  override getClassName() {
    return 'SwayPlugin';
  }
  override isCompatible() {
    return true;
  }
  override getUniforms() {
    return { ubo: [{ name: 'lean', size: 1, type: 'float' }], vertex: 'uniform float lean;' };
  }
  override bindForSubMesh(buffer) {
    buffer.updateFloat('lean', this.lean);
  }
  override getCustomCode(stage: string, language = 0) {
    const code = `positionUpdated.x += ${language ? 'uniforms.' : ''}lean * positionUpdated.z;`;
    return stage === 'vertex' ? { CUSTOM_VERTEX_UPDATE_POSITION: code } : null;
  }
}

/** Each case arranges a yard. Those named for a kind of scene are given one. */
export const CASES: Record<string, (yard: Yard) => unknown> = {
  'closed casters': (yard) => yard.furnish(),
  'lights with no range': (yard) => [yard.furnish(), yard.lights.forEach((light) => (light.range = Number.MAX_VALUE))],
  'right-handed': (yard) => yard.furnish(),
  'floating origin': (yard) => yard.furnish(),
  'open sheets, lit from both sides': (yard) => {
    yard.add(CreateGround('roof', { width: 3, height: 3, subdivisions: 3 }, yard.scene), [-2, 2, 0]).rotation.x =
      Math.PI;
    const bowl = yard.add(CreateSphere('bowl', { diameter: 3, slice: 0.5, segments: 6 }, yard.scene), [2, 1.6, 0]);
    bowl.rotation.x = 2.2;
    bowl.material = twoSided(yard);
  },
  'non-manifold fins with mixed winding': (yard) => {
    const tips = [0, 1, 2, 3, 4].flatMap((k) => [2.5 * Math.cos(k * 1.2), 2, 2.5 * Math.sin(k * 1.2)]);
    const indices = [0, 1, 2, 0, 1, 3, 0, 1, 4, 1, 0, 5, 0, 1, 6, 0, 1, 6, 2, 2, 3];
    yard.add(createFlatMesh(yard.scene, { positions: [0, 0, 0, 0, 3.5, 0, ...tips], indices }), [0, 0.2, 0]).material =
      twoSided(yard);
  },
  'mirrored and unevenly scaled': (yard) => {
    const [box, ball, knot] = yard.furnish();
    box.scaling.set(-2, 0.4, 1);
    ball.scaling.set(0.3, -1.2, 2);
    knot.parent = ball;
    knot.rotation.set(0.5, 0.3, 0.8);
    knot.position.set(-7, -1, 0.5);
    yard.box([-2.5, 2, 0.5]);
  },
  instances: (yard) => {
    const source = yard.box([0, 1, 0]);
    for (let i = 0; i < 6; i++) {
      yard
        .add(source.createInstance('copy'), [i * 1.5 - 4, 1 + (i % 3), (i % 2) * 3 - 1])
        .scaling.set(i % 2 ? -0.7 : 0.7, 0.5, 1);
    }
    source.isVisible = false;
  },
  'instances whose source is only in a container, under more than four lights': (yard) => {
    const container = new AssetContainer(yard.scene);
    container.meshes.push(yard.floor, yard.box([0, 1, 0]));
    yard.material.maxSimultaneousLights = 8;
    for (let i = 0; i < 3; i++)
      Object.assign(new PointLight('dim', Vector3.Up(), yard.scene), { intensity: 1e-4, renderPriority: 1 });
    yard.scene.requireLightSorting = true;
    yard.scene.sortLightsByPriority();
    container.removeAllFromScene();
    container.instantiateModelsToScene(undefined, false, { doNotInstantiate: false });
    yard.beforeShadows = async () => void (yard.material.maxSimultaneousLights = 4);
    yard.afterShadows = () => (yard.material.maxSimultaneousLights = 8);
  },
  'a strip': (yard) => {
    const strip = yard.add(CreateGround('strip', { width: 4, height: 3 }, yard.scene), [0, 2, 0]);
    strip.setIndices([0, 1, 2, 3]);
    strip.material = Object.assign(twoSided(yard), { fillMode: 7 });
  },
  'instanced leaves': (yard) => {
    const leaves = yard.cutOut(
      4,
      2,
      2.5,
      Object.assign(new PBRMaterial('leaf', yard.scene), { metallic: 0, backFaceCulling: false }),
    );
    yard.add(leaves.createInstance('more'), [-2, 1.5, -2.5]).scaling.x = -1;
    const thin = yard.cutOut(2, 2, 1);
    for (const x of [3, -4]) thin.thinInstanceAdd(Matrix.Translation(x, 0, 1));
  },
  'instances of leaves, of which each face sees others': (yard) => {
    const leaves = yard.cutOut(2, 1.5, 2);
    for (let i = 0; i < 8; i++)
      yard.add(leaves.createInstance('more'), [5.5 * Math.cos(0.8 * i), 1.6 + 0.2 * i, 4.2 * Math.sin(0.8 * i)]);
  },
  'a cut-out whose edge is level with a light': (yard) => yard.cutOut(8, 4, 3),
  'leaves that a shader sways': (yard) => {
    const leaves = yard.cutOut(6, 3, 2.5);
    const sway = new SwayPlugin(leaves.material as Material);
    const bent = yard.cutOut(6, 3, 2.5);
    const positions = bent.getVerticesData('position') ?? [];
    bent.setVerticesData(
      'position',
      positions.map((value, i) => (i % 3 === 0 ? value + 0.8 * positions[i + 2] : value)),
    );
    bent.isVisible = false;
    yard.change = (done) => (sway.lean = done ? 0.8 : -0.5);
    yard.oracle.seen = yard.oracle.casters = [yard.floor, bent];
  },
  'thin instances': (yard) => {
    const source = yard.box([0, 1, 0], 1);
    source.rotation.y = 0.4;
    for (let i = 0; i < 9; i++) {
      const at = new Vector3(i - 4, i % 3, (i % 2) * 2);
      source.thinInstanceAdd(Matrix.Compose(new Vector3(1, 0.5, 1.5), Quaternion.FromEulerAngles(i, i, 0), at));
    }
  },
  skinned: (yard) => skin(yard, bendyColumn(yard)),
  'skinned, and bent into the light from beyond it': (yard) => {
    const column = bendyColumn(yard);
    skin(yard, column);
    Object.assign(column, { isVisible: false, alwaysSelectAsActiveMesh: false }).position.x = 200;
    yard.change = (done) => column.skeleton?.bones[0].setPosition(new Vector3(done ? -200 : 0, 0, 0));
    yard.prepare = (shadows) => shadows.setCasting(column, true);
    yard.oracle.casters = [column];
  },
  'skinned receiver that does not cast': (yard) => {
    const [column, box] = [bendyColumn(yard), yard.box([-1.5, 4, -1])];
    skin(yard, column);
    yard.options.casts = (mesh) => mesh === box;
    yard.oracle.casters = [box];
  },
  morphed: (yard) => {
    const column = bendyColumn(yard);
    const target = MorphTarget.FromMesh(column, 'lean');
    target.setPositions(
      (column.getVerticesData('position') ?? []).map((v, i, all) => (i % 3 ? v : v + all[i + 1] ** 2 * 0.6)),
    );
    column.morphTargetManager = new MorphTargetManager(yard.scene);
    column.morphTargetManager.addTarget(target);
    yard.change = (done) => (target.influence = done ? 0.9 : 0.1);
  },
  'vertices rewritten in place': (yard) => {
    const box = yard.add(CreateBox('box', { size: 2, updatable: true }, yard.scene), [0, 1.5, 0]);
    const positions = box.getVerticesData('position') ?? [];
    const rest = [...positions];
    yard.change = (done) => {
      rest.forEach((value, i) => (positions[i] = value * (done && i % 3 === 0 ? 2.5 : 1)));
      box.updateVerticesData('position', positions, true);
    };
  },
  'eye inside the shadows': (yard) => {
    yard.furnish();
    yard.box([0.5, 4, -3], 2.5).scaling.set(2.5, 0.1, 1.6);
    yard.camera.position.set(0.6, 1.5, -5);
    yard.camera.setTarget(new Vector3(0, 0.5, 0));
  },
  'near plane across a volume, and a close far plane': (yard) => {
    yard.furnish();
    yard.box([0, 3, -3.4], 1);
    Object.assign(yard.camera, { minZ: 1, maxZ: 40 }).position.set(0.9, 1.6, -5);
    yard.camera.setTarget(new Vector3(0, 0, 0));
  },
  'lights inside closed meshes': (yard) => {
    yard.furnish();
    yard.box([-3, 5, -1], 0.5);
    yard.add(CreateBox('room', { width: 5, height: 7, depth: 5, sideOrientation: 1 }, yard.scene), [4.5, 3.6, 2]);
  },
  'overlapping coplanar boxes, far from the origin': (yard) => {
    for (let i = 0; i < 6; i++) yard.box([i - 2.5, 0.75, (i % 2) * 0.7]).rotation.y = i;
    const away = new Vector3(700, 90, -500);
    for (const node of [...yard.scene.meshes, ...yard.lights.slice(0, 2), yard.camera]) node.position.addInPlace(away);
  },
  'a light beneath the hills': (yard) => {
    CASES['smooth hills under a low sun'](yard);
    yard.floor.position.y = -2;
    Object.assign(yard.lights[0], { range: 30 }).position.set(0, -1, 0);
  },
  'smooth hills under a low sun': (yard) => {
    const terrain = CreateGround('terrain', { width: 24, height: 24, subdivisions: 40 }, yard.scene);
    const positions = (terrain.getVerticesData('position') ?? []).map((v, i, all) =>
      i % 3 === 1 ? 0.7 + 0.7 * Math.sin(all[i - 1] * 1.7) * Math.cos(all[i + 1] * 1.3) : v,
    );
    terrain.setVerticesData('position', positions);
    yard.add(terrain, [0, 0.01, 0]);
    Object.assign(yard.lights[0], { range: 6, intensity: 3 }).position.set(0, 1.7, -1);
    yard.lights[2].direction.y = -0.3;
  },
  'cast and receive set per mesh': (yard) => {
    const [box, ball, knot] = yard.furnish();
    const ghost = Object.assign(yard.box([0, 1, -3]), { isVisible: false });
    knot.receiveShadows = false;
    yard.lights[1].shadowEnabled = false;
    yard.prepare = (shadows) => [shadows.setCasting(ball, false), shadows.setCasting(ghost, true)];
    yard.oracle.casters = [box, knot, ghost];
  },
  'lights that exclude meshes, and a parented light': (yard) => {
    const [box, ball] = yard.furnish();
    yard.lights[0].excludedMeshes.push(ball);
    yard.lights[2].includedOnlyMeshes.push(yard.floor, box);
    yard.lights[0].parent = box;
  },
  'casters that a culler hides': (yard) => {
    const [box, ball, knot] = yard.furnish();
    const seen = (yard.oracle.seen = [yard.floor, box]);
    yard.scene.getActiveMeshCandidates = () => ({ data: seen, length: 2 });
    yard.change = (done) => [(ball.position.x = done ? 2 : 0), (knot.rotation.y = done ? 1 : 0)];
  },
  'stand-ins': (yard) => {
    const [box, ball] = yard.furnish();
    const column = bendyColumn(yard);
    column.position.set(-1, 2, -3);
    skin(yard, column);
    const [cube, post] = [yard.box([0, 0, 0], 1.3), yard.box([0, 0, 0], 0.8)];
    cube.parent = ball;
    post.parent = column;
    post.scaling.y = 4;
    cube.isVisible = post.isVisible = false;
    const roof = yard.box([3.2, 3.2, -0.5], 0.7);
    yard.prepare = (shadows) => [shadows.setStandIn(ball, cube), shadows.setStandIn(column, post)];
    yard.oracle.casters = [box, cube, post, roof, yard.scene.getMeshByName('knot') as Mesh];
    yard.oracle.shades = (caster, receiver) => caster.parent !== receiver;
  },
  'a stand-in that is disposed': (yard) => {
    const [, ball] = yard.furnish();
    yard.prepare = (shadows) => {
      const cube = yard.box([0, 0, 0]);
      shadows.setStandIn(ball, cube);
      cube.dispose();
    };
  },
  'a lamp and a sky box': (yard) => {
    yard.furnish();
    const glow = Object.assign(createMatte(yard.scene), { disableLighting: true, backFaceCulling: false });
    const [lamp, sky] = [yard.box([-3, 5, -1], 0.4), yard.box([0, 0, 0], 200)];
    lamp.material = sky.material = glow;
    yard.oracle.shades = (caster, _, light) => caster !== sky && (caster !== lamp || light !== yard.lights[0]);
  },
  PBR: (yard) => [yard.usePbr(), yard.furnish()],
  'PBR with clear coat, sheen and glTF falloff': (yard) => {
    const material = yard.usePbr();
    material.clearCoat.isEnabled = material.sheen.isEnabled = true;
    yard.lights[0].falloffType = yard.lights[1].falloffType = 2;
    yard.lights[1].innerAngle = 0.8;
    yard.furnish();
  },
  OpenPBR: (yard) => {
    yard.usePbr();
    // Without this, the material would download its noise from Babylon's site.
    OpenPBRMaterial['_noiseTextures'][yard.scene.uniqueId] = RawTexture.CreateRGBATexture(
      new Uint8Array(4),
      1,
      1,
      yard.scene,
    );
    yard.floor.material = yard.material = new OpenPBRMaterial('open', yard.scene);
    yard.furnish();
  },
  'node materials': (yard) => {
    yard.material = createNodeMaterial(yard.scene, false);
    yard.floor.material = createNodeMaterial(yard.scene, true);
    yard.lights[0].falloffType = yard.lights[1].falloffType = 3;
    yard.furnish();
  },
  fog: (yard) => [yard.furnish(), Object.assign(yard.scene, { fogMode: 1, fogDensity: 0.06 })],
  'behind glass': (yard) => {
    yard.oracle.seen = yard.oracle.casters = [yard.floor, ...yard.furnish()];
    const pane = yard.box([0.5, 3, -5], 2);
    pane.material = Object.assign(createMatte(yard.scene), {
      alpha: 0.4,
      disableLighting: true,
      emissiveColor: Color3.Gray(),
    });
  },
  'on glass': (yard) => {
    yard.oracle.casters = yard.furnish();
    yard.floor.material = Object.assign(createMatte(yard.scene), { alpha: 0.6 });
  },
  'on a cut-out': (yard) => {
    yard.furnish();
    yard.cutOut(12, 8, 0.4);
  },
  'through a clipped receiver': (yard) => {
    yard.oracle.casters = yard.furnish();
    yard.oracle.seen = [yard.floor, ...yard.oracle.casters];
    const lid = yard.add(CreateGround('lid', { width: 20, height: 20 }, yard.scene), [0, 4, 0]);
    lid.material = Object.assign(createMatte(yard.scene), { clipPlane3: new Plane(0, 1, 0, 0) });
    yard.options.casts = (mesh) => mesh !== lid;
  },
  'post-processes': (yard) => {
    yard.furnish();
    new ImageProcessingPostProcess('tone', 1, yard.camera).samples = 4;
    new PassPostProcess('copy', 1, yard.camera);
  },
  'a pre-pass, and a cut-out drawn in it': (yard) => {
    CASES['on a cut-out'](yard);
    new MotionBlurPostProcess('blur', yard.scene, 1, yard.camera).motionStrength = 0;
  },
  'several materials on one mesh, and levels of detail': (yard) => {
    const ball = yard.add(CreateSphere('ball', { diameter: 2, segments: 12 }, yard.scene), [2, 1.5, 0]);
    const coarse = yard.box([2, 1.5, 0]);
    ball.addLODLevel(1, coarse);
    const box = yard.box([-2, 1, 0], 2);
    box.subdivide(3);
    box.subMeshes.forEach((subMesh, index) => (subMesh.materialIndex = index));
    box.material = Object.assign(new MultiMaterial('three', yard.scene), {
      subMaterials: [0, 1, 2].map(() => createMatte(yard.scene)),
    });
    yard.oracle.seen = yard.oracle.casters = [yard.floor, coarse, box];
  },
  'reverse depth': (yard) => [(yard.scene.getEngine().useReverseDepthBuffer = true), yard.furnish()],
  orthographic: (yard) => {
    yard.furnish();
    Object.assign(yard.camera, { mode: 1, orthoLeft: -6, orthoRight: 6, orthoTop: 4, orthoBottom: -4 });
  },
  'frozen materials and meshes': (yard) => {
    for (const mesh of yard.furnish()) mesh.freezeWorldMatrix();
    yard.material.freeze();
    yard.add((yard.scene.meshes[1] as Mesh).createInstance('copy'), [0, 0.75, -3]);
    yard.beforeShadows = () => new Promise((resolve) => yard.scene.freezeActiveMeshes(false, resolve));
  },
};
