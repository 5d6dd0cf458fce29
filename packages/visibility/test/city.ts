import { createRandom, mergeMeshes, randomBetween, type IndexedMesh, type Vec3Like } from '@engine/math';

const PITCH = 28;
const TOWER = 18;

/** A closed box, with its fronts outward. */
export function box(min: number[], max: number[]): IndexedMesh {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => min.map((low, axis) => ((i >> axis) & 1 ? max[axis] : low)));
  const sides = ['0462', '1375', '0154', '2673', '0231', '4576'];
  return {
    positions: Float32Array.from(corners),
    indices: Uint32Array.from(
      sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
      Number,
    ),
  };
}

/** Towers 18 m wide on a 28 m grid, each with 96 small boxes of trim: 1,164 triangles a tower. */
export function createCity(across: number) {
  const random = createRandom(1);
  const towers = Array.from({ length: across * across }, (_, i) => {
    const [x, z] = [PITCH * (i % across), PITCH * Math.floor(i / across)];
    const height = randomBetween(random, 20, 70);
    const trim = Array.from({ length: 96 }, (_, n) => {
      const [side, along, y] = [n & 3, 1.5 + 4.4 * ((n >> 2) & 3), 3 + ((n >> 4) * (height - 5)) / 6];
      const out = side & 1 ? TOWER : -0.4;
      const [u, v, du, dv] = side & 2 ? [along, out, 1.8, 0.4] : [out, along, 0.4, 1.8];
      return box([x + u, y, z + v], [x + u + du, y + 1.2, z + v + dv]);
    });
    return { body: box([x, 0, z], [x + TOWER, height, z + TOWER]), trim };
  });
  const width = PITCH * across;
  const ground = box([-10, -1, -10], [width, 0, width]);
  const eyes = Array.from({ length: 200 }, (_, i): Vec3Like => {
    const street = PITCH * Math.floor(random() * (across - 1)) + TOWER + randomBetween(random, 1.5, 8.5);
    const along = random() * (width - 10);
    return i % 2 ? { x: street, y: 1.6, z: along } : { x: along, y: 1.6, z: street };
  });
  /** A mesh for each tower, then the ground. */
  const meshes = () => [...towers.map(({ body, trim }) => mergeMeshes([body, ...trim])), ground];
  return { towers, width, eyes, meshes };
}

/** The city as 10,000 meshes or so: for each tower its body and ten lots of trim; then the ground, in a hundred parts. */
export function splitCity({ towers, width }: ReturnType<typeof createCity>): IndexedMesh[] {
  const lots = Array.from({ length: 10 }, (_, lot) => [Math.round(9.6 * lot), Math.round(9.6 * (lot + 1))]);
  const side = (width + 10) / 10;
  return [
    ...towers.flatMap(({ body, trim }) => [body, ...lots.map(([from, to]) => mergeMeshes(trim.slice(from, to)))]),
    ...Array.from({ length: 100 }, (_, i) => {
      const [x, z] = [(i % 10) * side - 10, Math.floor(i / 10) * side - 10];
      return box([x, -1, z], [x + side, 0, z + side]);
    }),
  ];
}
