import { createBox, growBox, unionBox, type BoxLike, type Vec3Like } from '@engine/math';
import type { PvsMesh } from '../bake/options';
import { getCellBounds, getChunk, getChunkIndices, type Pvs } from '../pvs';
import type { PvsView } from '../query/view';

const SIZE = 800;
const BORDER = 20;
const CAPTION_HEIGHT = 56;
const COLOURS = { culled: '#4a5160', drawn: '#7be08a', cells: '#24466e', eye: '#ffd23f' };

const OPENING =
  /^<svg [^>]* font-size="14" stroke="none">\s<rect width="100%" height="100%" fill="#14171d"\/>\s<path fill="#24466e"/;

/** Whether a file starts as these drawings do. */
export function isTopView(start: Uint8Array): boolean {
  return OPENING.test(new TextDecoder().decode(start));
}

/** An SVG of the level from above: x runs right and z down. */
export function drawTopView(pvs: Pvs, meshes: PvsMesh[], view: PvsView, eye: Vec3Like, caption: string): string {
  const { min, max } = growBox(findFrame(pvs), eye);
  const scale = SIZE / Math.max(max.x - min.x, max.z - min.z, 1e-6);
  const across = (x: number): number => Math.round(10 * (BORDER + (x - min.x) * scale)) / 10;
  const down = (z: number): number => Math.round(10 * (BORDER + (z - min.z) * scale)) / 10;

  // Seen from above, most edges of a wall fall on one another.
  const edges = { culled: new Set<string>(), drawn: new Set<string>() };
  for (let chunk = 0; chunk < pvs.chunkCount; chunk++) {
    const { positions, indices } = meshes[getChunk(pvs, chunk).mesh];
    const points = Array.from(
      getChunkIndices(pvs, chunk, indices),
      (i) => `${across(positions[3 * i])} ${down(positions[3 * i + 2])}`,
    );
    points.forEach((from, i) => {
      const to = points[i % 3 === 2 ? i - 2 : i + 1];
      if (from !== to) edges[view.isChunkVisible(chunk) ? 'drawn' : 'culled'].add(`M${[from, to].sort().join(' ')}`);
    });
  }
  const box = createBox();
  let cells = '';
  for (let cell = 0; cell < pvs.cellCount; cell++) {
    const { min: low, max: high } = getCellBounds(pvs, cell, box);
    if (!view.isCellVisible(cell) || eye.y < low.y || eye.y > high.y) continue;
    cells += `M${across(low.x)} ${down(low.z)}H${across(high.x)}V${down(high.z)}H${across(low.x)}z`;
  }

  const width = Math.max(across(max.x) + BORDER, 560);
  const bottom = down(max.z) + BORDER;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + CAPTION_HEIGHT}" font-family="sans-serif" font-size="14" stroke="none">
<rect width="100%" height="100%" fill="#14171d"/>
<path fill="${COLOURS.cells}" d="${cells}"/>
<path fill="none" stroke="${COLOURS.culled}" stroke-width="0.6" d="${[...edges.culled].join('')}"/>
<path fill="none" stroke="${COLOURS.drawn}" stroke-width="0.6" d="${[...edges.drawn].join('')}"/>
<circle cx="${across(eye.x)}" cy="${down(eye.z)}" r="6" fill="${COLOURS.eye}" stroke="#14171d"/>
<rect y="${bottom}" width="100%" height="${CAPTION_HEIGHT}" fill="#14171d"/>
<text x="${BORDER}" y="${bottom + 18}" fill="#fff">${caption}</text>
<text x="${BORDER}" y="${bottom + 40}" fill="#aab">Yellow: the eye. Green: drawn. Grey: culled. Blue: seen cells at the eye's height.</text>
</svg>
`;
}

/** The box round the chunks, but for those that are vast beside the rest, such as a ground sheet to the horizon. */
function findFrame(pvs: Pvs): BoxLike {
  const widthOf = ({ min, max }: BoxLike): number => Math.max(max.x - min.x, max.z - min.z);
  const boxes = Array.from({ length: pvs.chunkCount }, (_, chunk) => getChunk(pvs, chunk).bounds);
  const usual = boxes.map(widthOf).sort((a, b) => a - b)[Math.floor(0.9 * boxes.length)];
  return boxes.filter((box) => widthOf(box) <= 10 * usual).reduce((all, box) => unionBox(all, box, all), createBox());
}
