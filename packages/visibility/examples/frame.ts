import { createFrustum, createView, frustumFromMat4, getChunkIndices, loadOrBakePvs } from '@engine/visibility';

const walls = {
  positions: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9, -9, 0, -2, 9, 0, -2, 9, 4, -2, -9, 4, -2],
  indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
};
const leaves = { positions: [0, 1, -6, 1, 1, -6, 0, 2, -6], indices: [0, 1, 2] };
const eye = { x: 0, y: 1.6, z: 0 };
const viewProjection = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, -1.6, -0.2, 0];

// #region bake
const pvs = await loadOrBakePvs([walls, { ...leaves, occludes: false }], {
  onProgress: (share) => share === 1 && console.log('baked'),
});
// #endregion bake

// #region frame
const view = createView(pvs);
const frustum = createFrustum();
const boxes = Float32Array.of(-1, 0, -8, 1, 2, -7); // Six numbers for each object.
const visible = new Uint32Array(boxes.length / 6);

// Each frame:
view.update(eye, frustumFromMat4(viewProjection, frustum));
for (let i = 0; i < view.chunkCount; i++) console.log('draw chunk', view.chunks[i]);
console.log(view.cullBoxes(boxes, visible), 'objects to draw');
// #endregion frame

// #region lights
const lamp = { position: { x: 0, y: 2, z: -6 }, range: 1.9 };
const crate = { min: { x: 1, y: 1, z: -7 }, max: { x: 2, y: 2, z: -6 } };
console.log(view.isLightVisible(lamp), view.isShadowVisible(lamp, crate)); // false false
// #endregion lights

console.log(getChunkIndices(pvs, 0, walls.indices).length);
