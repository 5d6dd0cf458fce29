import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Scene } from '@babylonjs/core/scene.js';
import { registerAseLoader } from '@engine/ase-loader/babylon';

const engine = new NullEngine();
const scene = new Scene(engine);
const file = new TextEncoder().encode(`*3DSMAX_ASCIIEXPORT 200
*GEOMOBJECT {
  *NODE_NAME "sail"
  *MESH {
    *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0  *MESH_VERTEX 1 2 0 0  *MESH_VERTEX 2 0 0 3 }
    *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 }
  }
  *TM_ANIMATION { *CONTROL_POS_TRACK { *CONTROL_POS_SAMPLE 4800 5 0 0 } }
}`);

// #region load
registerAseLoader();
// With a URL it is only: await ImportMeshAsync('doll.ase', scene)
const { meshes, animationGroups } = await ImportMeshAsync(file, scene, {
  pluginExtension: '.ase',
  pluginOptions: { ase: { scale: 0.0254, clips: { slide: { from: 0, to: 30 } } } },
});
animationGroups[0].start(true);
// #endregion load
console.log(`${meshes[1].name} plays ${animationGroups[0].name}`);
engine.dispose();
