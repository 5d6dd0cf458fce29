import { CRANE } from './files/crane';
// #region convert
import { mergeScene, parseAse, writeAse } from '@engine/ase-loader';
import { writeGlb } from '@engine/ase-loader/gltf';

const scene = parseAse(CRANE, { scale: 0.0254 });
const glb = await writeGlb(mergeScene(scene));
const text = writeAse(scene);
// #endregion convert
console.log(`${glb.length} bytes of GLB, ${text.length} of ASE`);
