import { createPlane, createVec3, planeFromPointNormal, polygonArea, splitPolygon, type Polygon } from '@engine/math';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const width = (canvas.width = canvas.clientWidth);
const height = (canvas.height = canvas.clientHeight);

// A slab whose corners carry a hue, which every cut blends.
let pieces: Polygon[] = [
  {
    positions: [90, 50, 0, width - 90, 50, 0, width - 90, height - 80, 0, 90, height - 80, 0],
    attributes: { hue: [10, 190, 290, 50] },
  },
];

/** Cuts along a line, and pushes the halves a little apart. */
function cut(x: number, y: number, towardX: number, towardY: number): void {
  const knife = planeFromPointNormal(createVec3(x, y), createVec3(towardY - y, x - towardX), createPlane());
  const push = (half: Polygon, by: number): Polygon => ({
    ...half,
    positions: half.positions.map((value, i) => value + by * [knife.normal.x, knife.normal.y, 0][i % 3]),
  });
  pieces = pieces.flatMap((piece) => {
    const { front, back } = splitPolygon(piece, knife);
    return [...(front ? [push(front, 3)] : []), ...(back ? [push(back, -3)] : [])];
  });
}

function draw(): void {
  pen.clearRect(0, 0, width, height);
  for (const { positions, attributes } of pieces) {
    const hues = attributes?.hue ?? [];
    pen.fillStyle = `hsl(${hues.reduce((a, b) => a + b) / hues.length} 70% 60%)`;
    pen.beginPath();
    for (let i = 0; i < positions.length; i += 3) pen.lineTo(positions[i], positions[i + 1]);
    pen.fill();
  }
  const area = pieces.reduce((sum, piece) => sum + polygonArea(piece), 0);
  caption.textContent = `Drag across the slab to cut it. ${pieces.length} pieces, whose areas add up to ${area.toFixed(3)}.`;
}

canvas.onpointerdown = ({ offsetX: x, offsetY: y, pointerId }) => {
  canvas.setPointerCapture(pointerId);
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    draw();
    pen.strokeStyle = 'white';
    pen.stroke(new Path2D(`M${x} ${y}L${offsetX} ${offsetY}`));
  };
  canvas.onpointerup = ({ offsetX, offsetY }) => {
    canvas.onpointermove = null;
    if (offsetX !== x || offsetY !== y) cut(x, y, offsetX, offsetY);
    draw();
  };
};

cut(0.3 * width, 0, 0.45 * width, height);
cut(0, 0.7 * height, width, 0.25 * height);
cut(0.8 * width, 0, 0.55 * width, height);
draw();
