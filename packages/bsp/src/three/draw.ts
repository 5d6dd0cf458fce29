import { BufferGeometry, Color, Float32BufferAttribute, LineBasicMaterial, LineSegments, type Object3D } from 'three';
import type { Vec3Like } from '@engine/math';
import type { Bsp } from '../bsp';
import { HIT_COLOR, LEAF_COLOR, outlineHit, outlineLeaves, type DrawLeavesOptions } from '../glue/outlines';
import type { Hit } from '../hit';

/** Adds to a scene the boxes of a BSP's leaves, as lines. */
export function drawLeaves(bsp: Bsp, scene: Object3D, options: DrawLeavesOptions = {}): LineSegments {
  return drawLines('BSP leaves', outlineLeaves(bsp, options), new Color(...LEAF_COLOR), scene);
}

/** Adds to a scene a hit's normal, `length` long, and the outline of its triangle, as lines. */
export function drawHit(bsp: Bsp, hit: Hit, scene: Object3D, length = 0.5): LineSegments {
  return drawLines('BSP hit', outlineHit(bsp, hit, length), new Color(...HIT_COLOR), scene);
}

function drawLines(name: string, lines: Vec3Like[][], color: Color, scene: Object3D): LineSegments {
  const ends = lines.flatMap((line) => line.slice(1).flatMap((end, i) => [line[i], end]));
  const positions = new Float32BufferAttribute(
    ends.flatMap(({ x, y, z }) => [x, y, z]),
    3,
  );
  const drawn = new LineSegments(
    new BufferGeometry().setAttribute('position', positions),
    new LineBasicMaterial({ color }),
  );
  drawn.name = name;
  scene.attach(drawn);
  return drawn;
}
