import { clamp, EngineError } from '@engine/math';
import { checkCapacity } from '../field/settings';
import type { SandRegion } from '../field/types';
import type { World } from '../field/world';
import { FIRM, FLOOR, MAX_HEIGHT, NEXT, PACKED, TOP } from '../grid/layout';
import { ceilingOf } from '../grid/pockets';

function checkHeights(world: World, heights: ArrayLike<number>, { columns, rows }: SandRegion): void {
  if (heights?.length !== columns * rows) {
    const message = `There are ${heights?.length} heights for ${columns} × ${rows} cells. Give one for each, row after row.`;
    throw new EngineError('BAD_OPTION', message);
  }
  const highest = world.toWorldY(MAX_HEIGHT);
  let total = 0;
  for (let i = 0; i < heights.length; i++) {
    if (!Number.isFinite(heights[i]) || heights[i] > highest) {
      throw new EngineError('BAD_OPTION', `Height ${i} is ${heights[i]}. Give finite y values, up to ${highest}.`);
    }
    total += Math.max(0, world.toUnits(heights[i]));
  }
  checkCapacity(
    world.settings,
    heights.length < world.grid.columns * world.grid.rows ? total + world.totalSand() : total,
  );
}

export function importHeights(world: World, heights: ArrayLike<number>, region: SandRegion): void {
  checkHeights(world, heights, region);
  const { grid, rule } = world;
  for (let z = 0; z < region.rows; z++) {
    for (let x = 0; x < region.columns; x++) {
      const level = Math.round(world.toUnits(heights[z * region.columns + x]));
      const ground = grid.touch(region.column + x, region.row + z);
      const { words } = grid.heap;
      for (let pocket = ground; pocket; pocket = words[pocket + NEXT]) {
        words[pocket + TOP] = clamp(level, words[pocket + FLOOR], ceilingOf(words, pocket));
        words[pocket + FIRM] = words[pocket + (rule.wall > 0 ? TOP : FLOOR)];
        words[pocket + PACKED] = 0;
      }
    }
  }
}
