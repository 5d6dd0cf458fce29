import { parseAse, worldMeshes } from '@engine/ase-loader';

// In an app: parseAse(await (await fetch('sail.ase')).arrayBuffer())
const scene = parseAse(`*3DSMAX_ASCIIEXPORT 200
*GEOMOBJECT {
  *NODE_NAME "sail"
  *MESH {
    *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0  *MESH_VERTEX 1 2 0 0  *MESH_VERTEX 2 0 0 3 }
    *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 }
  }
}`);

const [{ name, positions }] = worldMeshes(scene);
console.log(`${name}: ${positions.join(' ')}`); // sail: 0 0 0 2 0 0 0 3 0, with Y up
