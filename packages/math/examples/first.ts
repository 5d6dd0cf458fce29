import { createPlane, createVec3, planeFromPointNormal, polygonArea, splitPolygon } from '@engine/math';

const floor = {
  positions: [0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0],
  attributes: { uvs: [0, 0, 0, 1, 1, 1, 1, 0] },
};
const wall = planeFromPointNormal(createVec3(1, 0, 0), createVec3(1, 0, 0), createPlane());

const { front, back } = splitPolygon(floor, wall);
if (front && back) console.log(polygonArea(front), polygonArea(back), back.attributes.uvs); // 12, 4, and u up to 0.25
