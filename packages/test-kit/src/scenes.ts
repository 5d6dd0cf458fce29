// One table of the things that real Babylon scenes are made of. The scene reader is tested on it against Babylon's own
// pixels, and every adapter is run over it. Each scene lies within 4 m of the origin, and runs on a NullEngine too.
import { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { BakedVertexAnimationManager } from '@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { Scene } from '@babylonjs/core/scene.js';

export interface TableScene {
  /** Adds its meshes to a scene. */
  build(scene: Scene): void;
  /** How many triangles its enabled meshes have at their finest, counting each copy, whether or not they show. */
  triangles: number;
  /** The greatest x that those reach, as they are posed. */
  right: number;
  /**
   * Why plain triangles are not what is drawn, where they are not: a clip plane cuts them, a shader moves them, or only
   * the GPU has them. An adapter honours that or warns once.
   */
  differs?: 'clip' | 'shader' | 'gpu';
}

function matte(scene: Scene, settings: Partial<StandardMaterial> = {}): StandardMaterial {
  return Object.assign(new StandardMaterial('matte', scene), settings);
}

/** A cube from -1 to 1. */
function cube(scene: Scene, settings?: Partial<StandardMaterial>, updatable = false): Mesh {
  return Object.assign(CreateBox('cube', { size: 2, updatable }, scene), { material: matte(scene, settings) });
}

function positionsOf(mesh: Mesh): number[] {
  return Array.from(mesh.getVerticesData('position') ?? []);
}

/** A flat hexagon, whose vertices are in the order that `corners` gives. */
function sheet(scene: Scene, fillMode: number, corners: number[], indices?: number[] | Uint16Array): Mesh {
  const rim = [2, 0, 1, 2, -1, 2, -2, 0, -1, -2, 1, -2];
  const mesh = Object.assign(new Mesh('sheet', scene), { material: matte(scene, { fillMode }) });
  mesh.setVerticesData(
    'position',
    corners.flatMap((corner) => [rim[2 * corner], rim[2 * corner + 1], 0]),
  );
  mesh.setVerticesData(
    'normal',
    corners.flatMap(() => [0, 0, -1]),
  );
  if (indices) mesh.setIndices(indices);
  else mesh.isUnIndexed = true;
  return mesh;
}

/** Gives a cube two bones, and takes the one that moves its top 2 m along x. */
function skin(mesh: Mesh, weightOfTop = [1, 0, 0, 0]): Mesh {
  const skeleton = (mesh.skeleton = new Skeleton('rig', 'rig', mesh.getScene()));
  const top = new Bone('top', skeleton, new Bone('root', skeleton, null, Matrix.Identity()), Matrix.Identity());
  const isTop = positionsOf(mesh).flatMap((value, i) => (i % 3 === 1 ? [value > 0] : []));
  mesh.setVerticesData(
    'matricesIndices',
    isTop.flatMap((is) => [+is, 0, 0, 0]),
  );
  mesh.setVerticesData(
    'matricesWeights',
    isTop.flatMap((is) => (is ? weightOfTop : [1, 0, 0, 0])),
  );
  top.position = new Vector3(2, 0, 0);
  return mesh;
}

/** Gives a cube a morph target that stretches it along x, to twice its width at this influence. */
function morph(mesh: Mesh): Mesh {
  const target = new MorphTarget('wide', 0.5, mesh.getScene());
  target.setPositions(positionsOf(mesh).map((value, i) => (i % 3 === 0 ? 3 * value : value)));
  const manager = new MorphTargetManager(mesh.getScene());
  manager.addTarget(target);
  mesh.morphTargetManager = manager;
  return mesh;
}

function thin(mesh: Mesh, ...matrices: Matrix[]): Float32Array {
  const buffer = Float32Array.from(matrices.flatMap((matrix) => [...matrix.asArray()]));
  mesh.thinInstanceSetBuffer('matrix', buffer, 16, false);
  return buffer;
}

/** Gives a cube's first three faces one material and the rest another. */
function twoMaterials(scene: Scene, second: StandardMaterial | null): Mesh {
  const mesh = cube(scene);
  mesh.material = Object.assign(new MultiMaterial('both', scene), { subMaterials: [matte(scene), second] });
  mesh.subMeshes = [];
  for (const half of [0, 1]) new SubMesh(half, 0, 24, 18 * half, 18, mesh);
  return mesh;
}

/** Two by two texels, of which two are holes. */
function holes(scene: Scene): RawTexture {
  const texels = Uint8Array.from([255, 0, 0, 255].flatMap((alpha) => [200, 200, 200, alpha]));
  return Object.assign(RawTexture.CreateRGBATexture(texels, 2, 2, scene, false, false, 1), { hasAlpha: true });
}

class CodePlugin extends MaterialPluginBase {
  constructor(material: StandardMaterial) {
    super(material, 'Code', 500, undefined, true, true);
  }

  override isCompatible(): boolean {
    return true;
  }
}

class SwayPlugin extends CodePlugin {
  override getClassName(): string {
    return 'SwayPlugin'; // Babylon tells its shaders apart by this.
  }

  override getCustomCode(stage: string): Record<string, string> | null {
    return stage === 'vertex' ? { CUSTOM_VERTEX_UPDATE_POSITION: 'positionUpdated.x += positionUpdated.y;' } : null;
  }
}

class DissolvePlugin extends CodePlugin {
  override getClassName(): string {
    return 'DissolvePlugin';
  }

  override getCustomCode(stage: string, language?: number): Record<string, string> | null {
    const position = language ? 'fragmentInputs.vPositionW' : 'vPositionW';
    return stage === 'fragment' ? { CUSTOM_FRAGMENT_MAIN_BEGIN: `if (${position}.y > 0.0) { discard; }` } : null;
  }
}

const CLIP_PLANES = ['clipPlane', 'clipPlane2', 'clipPlane3', 'clipPlane4', 'clipPlane5', 'clipPlane6'] as const;
const slant = (): Plane => new Plane(0.6, 0.8, 0, -0.2);

function entry(
  triangles: number,
  right: number,
  build: (scene: Scene) => unknown,
  differs?: TableScene['differs'],
): TableScene {
  return { triangles, right, build, differs };
}

export const SCENES: Record<string, TableScene> = {
  'a cube': entry(12, 1, cube),
  'a cube with no material': entry(12, 1, (scene) => CreateBox('cube', { size: 2 }, scene)),
  'a child of a turned and scaled node': entry(12, 3, (scene) => {
    const node = new TransformNode('node', scene);
    node.rotation.y = Math.PI / 2;
    node.scaling.z = 1.5;
    Object.assign(cube(scene), { parent: node }).position.z = 1;
  }),
  'an instance': entry(24, 3.5, (scene) => (cube(scene).createInstance('copy').position.x = 2.5)),
  'an instance of a hidden mesh': entry(24, 3.5, (scene) => {
    const source = cube(scene);
    source.createInstance('copy').position.x = 2.5;
    source.isVisible = false;
  }),
  'instances whose source is only in a container': entry(24, 3, (scene) => {
    const container = new AssetContainer(scene);
    container.meshes.push(cube(scene));
    container.removeAllFromScene();
    for (const x of [-2, 2]) {
      const [root] = container.instantiateModelsToScene(undefined, false, { doNotInstantiate: false }).rootNodes;
      (root as TransformNode).position.x = x;
    }
  }),
  'thin instances': entry(24, 3.5, (scene) => {
    const mesh = cube(scene);
    mesh.position.x = 0.5;
    thin(mesh, Matrix.Translation(-2, 1, 0), Matrix.Translation(2, -1, 0));
  }),
  'thin instances that moved after they were read': entry(24, 3.5, (scene) => {
    const mesh = cube(scene);
    const matrices = thin(mesh, Matrix.Identity(), Matrix.Translation(-2.5, 0, 0));
    mesh.thinInstanceGetWorldMatrices();
    matrices[16 + 12] = 2.5;
    mesh.thinInstanceBufferUpdated('matrix');
    mesh.thinInstanceRefreshBoundingInfo();
  }),
  'fewer thin instances than the buffer holds': entry(12, -1, (scene) => {
    const mesh = cube(scene);
    thin(mesh, Matrix.Translation(-2, 0, 0), Matrix.Translation(2, 0, 0));
    mesh.thinInstanceCount = 1;
  }),
  'a mirrored thin instance': entry(4, 3, (scene) => {
    const mesh = Object.assign(CreatePlane('sheet', { size: 2 }, scene), { material: matte(scene) });
    thin(mesh, Matrix.Translation(-2, 0, 0), Matrix.Scaling(1, 1, -1).multiply(Matrix.Translation(2, 0, 0)));
  }),
  'an instance of a mesh with thin instances': entry(12, -1, (scene) => {
    const mesh = cube(scene);
    thin(mesh, Matrix.Translation(-2, 0, 0));
    mesh.createInstance('copy').position.x = 2.5;
  }),
  'a coarser level of detail': entry(12, 3, (scene) => {
    const mesh = cube(scene);
    mesh.position.x = 2;
    mesh.addLODLevel(1, Object.assign(CreateBox('far', { size: 1 }, scene), { material: mesh.material }));
  }),
  'instances with levels of detail': entry(24, 3, (scene) => {
    const mesh = cube(scene);
    mesh.position.x = -2;
    mesh.addLODLevel(1, Object.assign(CreateBox('far', { size: 1 }, scene), { material: mesh.material }));
    mesh.createInstance('copy').position.x = 2;
  }),
  'a level of detail that is nothing': entry(12, 1, (scene) => cube(scene).addLODLevel(1, null)),
  'a strip': entry(4, 2, (scene) => sheet(scene, 7, [0, 1, 2, 3, 4, 5], [0, 1, 5, 2, 4, 3])),
  'a strip that restarts': entry(2, 2, (scene) =>
    sheet(scene, 7, [0, 1, 2, 3, 4, 5], Uint16Array.of(0, 1, 2, 0xffff, 3, 4, 5)),
  ),
  'a strip with no indices': entry(4, 2, (scene) => sheet(scene, 7, [0, 1, 5, 2, 4, 3])),
  'a fan': entry(4, 2, (scene) => sheet(scene, 8, [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5])),
  'a list with no indices': entry(12, 1, (scene) => cube(scene).convertToUnIndexedMesh()),
  'vertices that were never given indices, beside a cube': entry(13, 2, (scene) => {
    sheet(scene, 0, [0, 1, 2]).isUnIndexed = false;
    cube(scene);
  }),
  'an interleaved buffer': entry(12, 1, (scene) => {
    const mesh = cube(scene);
    const rows = positionsOf(mesh).flatMap((value, i) => (i % 3 === 0 ? [9, 9, value] : [value]));
    const buffer = new Buffer(scene.getEngine(), Float32Array.from(rows), false, 5);
    mesh.geometry?.setVerticesBuffer(buffer.createVertexBuffer('position', 2, 3), 24);
  }),
  'a quantised buffer': entry(12, 2, (scene) => {
    const mesh = cube(scene);
    const shorts = Int16Array.from(
      positionsOf(mesh).flatMap((value, i) => (i % 3 === 2 ? [value * 32767, 0] : [value * 32767])),
    );
    const layout = { size: 3, stride: 8, useBytes: true, type: VertexBuffer.SHORT, normalized: true };
    mesh.geometry?.setVerticesBuffer(new VertexBuffer(scene.getEngine(), shorts, 'position', layout), 24);
    mesh.scaling.x = 2;
  }),
  'rewritten vertices': entry(12, 3, (scene) => {
    const mesh = cube(scene, {}, true);
    mesh.updateVerticesData(
      'position',
      positionsOf(mesh).map((value, i) => (i % 3 === 0 ? value + 2 : value)),
    );
  }),
  'a skin': entry(12, 3, (scene) => skin(cube(scene))),
  'a skin whose weights do not add up': entry(12, 2, (scene) => skin(cube(scene), [0.25, 0.25, 0, 0])),
  'a skin that the CPU poses': entry(12, 3, (scene) => (skin(cube(scene)).computeBonesUsingShaders = false)),
  'an instance of a skin': entry(24, 3.5, (scene) => {
    const mesh = skin(cube(scene));
    mesh.position.set(-2, -1.5, 0);
    mesh.createInstance('copy').position.set(0.5, 1.5, 0);
  }),
  'a morph': entry(12, 2, (scene) => morph(cube(scene))),
  'a morphed skin': entry(12, 4, (scene) => morph(skin(cube(scene)))),
  'a mirrored sheet': entry(2, 1, (scene) => {
    Object.assign(CreatePlane('sheet', { size: 2 }, scene), { material: matte(scene) }).scaling.z = -1;
  }),
  'a mirrored instance': entry(4, 3.5, (scene) => {
    const copy = Object.assign(CreatePlane('sheet', { size: 2 }, scene), { material: matte(scene) }).createInstance(
      'copy',
    );
    copy.position.x = 2.5;
    copy.scaling.z = -1;
  }),
  'a sheet that its material turns over': entry(4, 2, (scene) => {
    const mesh = sheet(scene, 8, [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]);
    Object.assign(mesh.material ?? {}, { sideOrientation: 1 - mesh.sideOrientation });
  }),
  'a sheet whose front is culled': entry(2, 1, (scene) => {
    CreatePlane('sheet', { size: 2 }, scene).material = matte(scene, { cullBackFaces: false });
  }),
  'a two-sided sheet': entry(2, 1, (scene) => {
    CreatePlane('sheet', { size: 2 }, scene).material = matte(scene, { backFaceCulling: false });
  }),
  'a multi-material that is half blended': entry(12, 1, (scene) => twoMaterials(scene, matte(scene, { alpha: 0.5 }))),
  'a multi-material with a gap': entry(12, 1, (scene) => twoMaterials(scene, null)),
  'submeshes that overlap': entry(12, 1, (scene) => new SubMesh(0, 0, 24, 6, 12, cube(scene))),
  'an alpha test': entry(12, 1, (scene) => cube(scene, { diffuseTexture: holes(scene) })),
  'a PBR alpha test': entry(12, 1, (scene) => {
    cube(scene).material = Object.assign(new PBRMaterial('leaves', scene), {
      albedoTexture: holes(scene),
      transparencyMode: 1,
    });
  }),
  'a blended material': entry(12, 1, (scene) => cube(scene, { alpha: 0.5 })),
  'a faded mesh': entry(12, 1, (scene) => (cube(scene).visibility = 0.5)),
  'a faded mesh whose material insists on being opaque': entry(12, 1, (scene) => {
    cube(scene, { transparencyMode: 0 }).visibility = 0.5;
  }),
  'transmissive glass': entry(12, 1, (scene) => {
    const glass = Object.assign(new PBRMaterial('glass', scene), { metallic: 0, roughness: 0 });
    // As the glTF loader sets it up, the glass shows a picture of the scene without itself.
    const behind = Object.assign(new RenderTargetTexture('behind', 16, scene), { renderList: [] });
    scene.customRenderTargets.push(behind);
    Object.assign(glass.subSurface, {
      refractionTexture: behind,
      isRefractionEnabled: true,
      volumeIndexOfRefraction: 1,
    });
    cube(scene).material = glass;
  }),
  'a mesh faded to nothing': entry(12, 1, (scene) => (cube(scene).visibility = 0)),
  'a hidden mesh': entry(12, 1, (scene) => (cube(scene).isVisible = false)),
  'a child of a disabled node': entry(12, 1, (scene) => {
    const node = new TransformNode('node', scene);
    Object.assign(cube(scene), { parent: node }).position.x = 2.5;
    node.setEnabled(false);
    cube(scene);
  }),
  'a wireframe': entry(12, 1, (scene) => cube(scene, { wireframe: true })),
  'lines and points beside a cube': entry(12, 1, (scene) => {
    CreateLines('lines', { points: [new Vector3(2, 2, 0), new Vector3(3, 2, 0), new Vector3(3, 3, 0)] }, scene);
    cube(scene, { pointsCloud: true }).position.x = 2.5;
    cube(scene);
  }),
  ...Object.fromEntries(
    CLIP_PLANES.flatMap((name) => [
      [`the scene's ${name}`, entry(12, 1, (scene) => cube(Object.assign(scene, { [name]: slant() })), 'clip')],
      [`a material's ${name}`, entry(12, 1, (scene) => cube(scene, { [name]: slant() }), 'clip')],
    ]),
  ),
  "a material's clip plane in place of the scene's": entry(
    12,
    1,
    (scene) => {
      cube(Object.assign(scene, { clipPlane: new Plane(0, -1, 0, 0) }), { clipPlane: slant() });
    },
    'clip',
  ),
  'a shader that discards': entry(12, 1, (scene) => new DissolvePlugin(cube(scene).material as StandardMaterial)),
  'a shader that sways': entry(12, 1, (scene) => new SwayPlugin(cube(scene).material as StandardMaterial), 'shader'),
  'a baked animation': entry(
    12,
    3,
    (scene) => {
      const manager = (skin(cube(scene)).bakedVertexAnimationManager = new BakedVertexAnimationManager(scene));
      const frame = Float32Array.from([0, -2, 0].flatMap((x) => [...Matrix.Translation(x, 0, 0).asArray()]));
      manager.texture = RawTexture.CreateRGBATexture(frame, 12, 1, scene, false, false, 1, 1);
    },
    'shader',
  ),
  'vertices that only the GPU has, beside a cube': entry(
    12,
    1,
    (scene) => {
      const mesh = cube(scene, {}, true);
      mesh.position.x = 2.5;
      mesh.geometry?.updateVerticesDataDirectly('position', Float32Array.of(-1, -1, 1), 3);
      cube(scene);
    },
    'gpu',
  ),
};

/** Builds a scene of the table with no GPU, and gives `use` the scene and the warnings that Babylon's logger gets. */
export async function withScene(
  { build }: TableScene,
  use: (scene: Scene, warnings: string[]) => unknown,
  rightHanded = false,
): Promise<void> {
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: rightHanded });
  build(scene);
  const warnings: string[] = [];
  const { Warn } = Logger;
  Logger.Warn = (message) => void warnings.push(String(message));
  try {
    await use(scene, warnings);
  } finally {
    Logger.Warn = Warn;
    engine.dispose();
  }
}
