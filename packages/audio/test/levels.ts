// Small levels, whose right answers can be worked out by hand.

export const at = (x, y, z) => ({ x, y, z });

/** A box whose faces look outward. */
export function box(x0, y0, z0, x1, y1, z1) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1 ? x1 : x0, i & 2 ? y1 : y0, i & 4 ? z1 : z0]);
  const quads = ['0462', '1375', '0154', '2673', '0231', '4576'];
  return { positions, indices: quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((corner) => Number(quad[corner]))) };
}

/** A room of single sheets, which look inward. */
export function sheetRoom(...corners) {
  const { positions, indices } = box(...corners);
  return { positions, indices: indices.reverse() };
}

export const ground = (reach = 30) => ({
  positions: [-reach, 0, -reach, -reach, 0, reach, reach, 0, reach, reach, 0, -reach],
  indices: [0, 1, 2, 0, 2, 3],
});

/** A wall in the plane z = 0, from x0 to x1, with a doorway 1 m wide and 2.1 m high centred on each of `doors`. */
export function wallWithDoors(x0, x1, height, doors, thickness = 0.2) {
  const piece = (from, to, bottom) => box(from, bottom, -thickness / 2, to, height, thickness / 2);
  const edges = [x0, ...doors.flatMap((x) => [x - 0.5, x + 0.5]), x1];
  return edges.slice(1).map((to, i) => piece(edges[i], to, i % 2 ? 2.1 : 0));
}

/** Two rooms, each 12 × 3 × 6 m, that meet at z = 0. */
export const twoRooms = (doors, thickness) => [
  sheetRoom(-6, 0, -6, 6, 3, 6),
  ...wallWithDoors(-6, 6, 3, doors, thickness),
];

/** A hall of 20 × 10 × 30 m beyond z = 0, with one door at x = 0 to the open air. */
export const hall = () => [
  ground(40),
  ...wallWithDoors(-10, 10, 10, [0]),
  box(-10.2, 0, -30, -10, 10, 0),
  box(10, 0, -30, 10.2, 10, 0),
  box(-10, 0, -30.2, 10, 10, -30),
  box(-10, 10, -30, 10, 10.2, 0),
];

/** A door that fills a doorway but for a centimetre all round. Its hinge is at its origin. */
export const doorLeaf = () => ({ ...box(0.01, 0.01, -0.02, 0.99, 2.09, 0.02), acousticMaterial: 'wood' });
export const turn = (angle) => ({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) });

/** Eyring's decay time for a box. */
export function eyring([x, y, z], absorption) {
  return (0.161 * x * y * z) / (-2 * (x * y + y * z + z * x) * Math.log(1 - absorption));
}
