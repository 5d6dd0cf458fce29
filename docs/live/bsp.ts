import { buildBsp, createCharacter, createHit, forEachLeaf, moveCharacter, raycast } from '@engine/bsp';
import { createRandom } from '@engine/math';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLParagraphElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const [WIDTH, DEPTH, RAYS] = [36, 20, 3000];

// Walls, seen from above: open sheets and rings, crossing wherever they happen to fall.
const random = createRandom(5);
const walls: number[][] = [];
const addLine = (points: number[][]): void => points.slice(1).forEach((end, i) => walls.push([...points[i], ...end]));
addLine([
  [0, 0],
  [WIDTH, 0],
  [WIDTH, DEPTH],
  [0, DEPTH],
  [0, 0],
]);
for (let i = 0; i < 32; i++) {
  const [x, z] = [2.5 + (i % 8) * 4.3 + random(), 2.5 + Math.floor(i / 8) * 4.7 + random()];
  const [radius, turn, sides] = [0.5 + random() * 1.1, random() * 7, [3, 4, 4, 6, 16][i % 5]];
  const angles = Array.from({ length: sides + (i % 3 ? 1 : 0) }, (_, k) => turn + (k * 2 * Math.PI) / sides);
  addLine(angles.map((angle) => [x + radius * Math.cos(angle), z + radius * Math.sin(angle)]));
}
const bsp = buildBsp({
  positions: walls.flatMap(([x, z, u, w]) => [x, -1, z, u, -1, w, u, 3, w, x, -1, z, u, 3, w, x, 3, z]),
});
const leaves = new Path2D();
forEachLeaf(bsp, ({ box: { min, max } }) => leaves.rect(min.x, min.z, max.x - min.x, max.z - min.z));
const outline = new Path2D(walls.map(([x, z, u, w]) => `M${x} ${z}L${u} ${w}`).join(''));

const player = createCharacter({ position: { x: 18, y: 0, z: 10 }, radius: 0.35 });
const { position } = player;
const hit = createHit();
const directions = Array.from({ length: RAYS }, (_, i) => {
  return { x: Math.cos((i * 2 * Math.PI) / RAYS), y: 0, z: Math.sin((i * 2 * Math.PI) / RAYS) };
});
const distances = new Float64Array(RAYS);
let pointer: { x: number; z: number } | undefined;
canvas.style.touchAction = 'none';
canvas.onpointermove = ({ offsetX, offsetY }) => {
  pointer = { x: (offsetX / canvas.clientWidth) * WIDTH, z: (offsetY / canvas.clientHeight) * DEPTH };
};

function draw(): void {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(canvas.width / WIDTH, canvas.height / DEPTH);
  pen.fillStyle = '#131a26';
  pen.fillRect(0, 0, WIDTH, DEPTH);
  pen.strokeStyle = '#27364d';
  pen.lineWidth = 0.05;
  pen.stroke(leaves);
  const glow = pen.createRadialGradient(position.x, position.z, 0, position.x, position.z, 20);
  glow.addColorStop(0, '#ffd88ae0');
  glow.addColorStop(1, '#ff8a3c18');
  pen.fillStyle = glow;
  directions.forEach(({ x, z }, i) => pen.lineTo(position.x + x * distances[i], position.z + z * distances[i]));
  pen.fill();
  pen.strokeStyle = '#8cc4e8';
  pen.lineWidth = 0.11;
  pen.lineCap = 'round';
  pen.stroke(outline);
  pen.fillStyle = '#fff';
  pen.beginPath();
  pen.arc(position.x, position.z, player.radius, 0, 2 * Math.PI);
  pen.fill();
}

let [last, average] = [0, 2];
requestAnimationFrame(function frame(now) {
  const goal = pointer ?? { x: 18 + 15 * Math.sin(now / 2900), z: 10 + 8 * Math.sin(now / 1700) };
  const [x, z] = [goal.x - position.x, goal.z - position.z];
  const share = Math.min(1, (Math.min(now - last, 50) * 0.009) / (Math.hypot(x, z) || 1));
  moveCharacter(bsp, player, { x: x * share, y: 0, z: z * share });
  const start = performance.now();
  for (let i = 0; i < RAYS; i++) distances[i] = raycast(bsp, position, directions[i], 99, hit) ? hit.distance : 99;
  average += (performance.now() - start - average) / 20;
  caption.textContent = `Lead the character with the pointer. Its ${RAYS} rays take ${average.toFixed(1)} ms a frame.`;
  draw();
  last = now;
  requestAnimationFrame(frame);
});
