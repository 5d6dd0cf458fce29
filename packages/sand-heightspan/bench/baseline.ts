// The plain method: each column is a list of span objects, each top is compared with its 8 neighbours pair by pair,
// and the whole grid is copied at each step so that changes are worked out from the old heights.

interface Span {
  bottom: number;
  top: number;
  material: 'sand' | 'rock' | 'body';
}
type Grid = Span[][];

const NEIGHBOURS = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => ({ x, z, distance: Math.hypot(x, z) })));
NEIGHBOURS.splice(4, 1);

/** Heights are in cells. */
export function createBaseline(heights: ArrayLike<number>): Grid {
  return Array.from(heights, (top) => [{ bottom: 0, top, material: 'sand' }]);
}

export function stepBaseline(grid: Grid, size: number, reposeDegrees: number): Grid {
  const slope = Math.tan((reposeDegrees * Math.PI) / 180);
  const next = grid.map((column) => column.map(({ bottom, top, material }) => ({ bottom, top, material })));
  for (let z = 0; z < size; z++) {
    for (let x = 0; x < size; x++) {
      const column = grid[z * size + x];
      for (let i = 0; i < column.length; i++) {
        const span = column[i];
        if (span.material !== 'sand') continue;
        for (const { x: stepX, z: stepZ, distance } of NEIGHBOURS) {
          if (x + stepX < 0 || z + stepZ < 0 || x + stepX >= size || z + stepZ >= size) continue;
          const cell = (z + stepZ) * size + x + stepX;
          let below = grid[cell].length - 1;
          while (below >= 0 && grid[cell][below].bottom > span.top) below--;
          if (below < 0 || grid[cell][below].material !== 'sand') continue;
          const excess = span.top - grid[cell][below].top - slope * distance;
          if (excess <= 0) continue;
          const amount = Math.min(excess, span.top - span.bottom) / 8;
          next[z * size + x][i].top -= amount;
          next[cell][below].top += amount;
        }
      }
    }
  }
  return next;
}
