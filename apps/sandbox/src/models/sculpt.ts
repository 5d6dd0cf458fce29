import { lerp, type IndexedMesh } from '@engine/math';

/** The signed distance to a shape, negative inside. */
export type Shape = (x: number, y: number, z: number) => number;
export type Triple = readonly [number, number, number];

export function ellipsoid([cx, cy, cz]: Triple, [rx, ry, rz]: Triple): Shape {
  const least = Math.min(rx, ry, rz);
  return (x, y, z) => (Math.sqrt(((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 + ((z - cz) / rz) ** 2) - 1) * least;
}

/** Joins shapes, with fillets `width` wide. */
export function blend(width: number, ...shapes: Shape[]): Shape {
  return (x, y, z) => {
    let distance = shapes[0](x, y, z);
    for (let i = 1; i < shapes.length; i++) {
      const other = shapes[i](x, y, z);
      const overlap = Math.max(0, 1 - Math.abs(distance - other) / width);
      distance = Math.min(distance, other) - (overlap * overlap * width) / 4;
    }
    return distance;
  };
}

/** Gives a shape a closed skin, by surface nets: a vertex in each cell that it crosses, a quad on each edge. */
export function sculpt(shape: Shape, min: Triple, max: Triple, cell: number): IndexedMesh {
  const [nx, ny, nz] = [0, 1, 2].map((axis) => Math.ceil((max[axis] - min[axis]) / cell) + 1);
  const strides = [1, nx, nx * ny];
  const coordinate = (node: number, axis: number): number => Math.floor(node / strides[axis]) % [nx, ny, nz][axis];
  const place = (node: number, axis: number): number => min[axis] + coordinate(node, axis) * cell;
  const field = new Float32Array(nx * ny * nz);
  for (let k = 0, node = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++) {
        // The outermost nodes count as outside, which closes a shape that the box cuts.
        const outermost = i * j * k === 0 || i === nx - 1 || j === ny - 1 || k === nz - 1;
        const distance = shape(min[0] + i * cell, min[1] + j * cell, min[2] + k * cell);
        field[node++] = outermost ? Math.abs(distance) : distance;
      }
    }
  }

  const vertices = new Map<number, { index: number; sum: number[]; crossings: number }>();
  const indices: number[] = [];
  for (let node = 0; node < field.length; node++) {
    for (let axis = 0; axis < 3; axis++) {
      const next = node + strides[axis];
      if (next >= field.length || field[node] < 0 === field[next] < 0) continue;
      const share = field[node] / (field[node] - field[next]);
      const crossing = [0, 1, 2].map((each) => lerp(place(node, each), place(next, each), share));
      const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
      const [a, b, c, d] = [node - u - v, node - v, node, node - u].map((corner) => {
        const vertex = vertices.get(corner) ?? { index: vertices.size, sum: [0, 0, 0], crossings: 0 };
        vertices.set(corner, vertex);
        crossing.forEach((value, each) => (vertex.sum[each] += value));
        vertex.crossings++;
        return vertex.index;
      });
      indices.push(...(field[node] < 0 ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    }
  }
  const positions = [...vertices.values()].flatMap(({ sum, crossings }) => sum.map((value) => value / crossings));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}
