import { bakePvs, createView, getCellBounds } from '@engine/visibility';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const hint = document.querySelector('p') as HTMLElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const [COLUMNS, ROWS, ROOM] = [13, 7, 4];

let seed = 7;
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;

// Rooms with a door in most walls. Each wall is a mesh of two triangles, and so a chunk of its own.
const walls: number[][] = [];
function addWall(x: number, z: number, dx: number, dz: number, isOuter: boolean): void {
  const add = (from: number, to: number): number =>
    walls.push([x + from * dx, z + from * dz, x + to * dx, z + to * dz]);
  const [kind, door] = [isOuter ? 0 : random(), 0.4 + 2 * random()];
  if (kind < 0.3) add(0, ROOM);
  else if (kind < 0.75) {
    add(0, door);
    add(door + 1.2, ROOM);
  }
}
for (let column = 0; column <= COLUMNS; column++) {
  for (let row = 0; row <= ROWS; row++) {
    if (column < COLUMNS) addWall(column * ROOM, row * ROOM, 1, 0, row % ROWS === 0);
    if (row < ROWS) addWall(column * ROOM, row * ROOM, 0, 1, column % COLUMNS === 0);
  }
}
const crates = Array.from({ length: 400 }, () => {
  const [x, z] = [COLUMNS, ROWS].map((rooms) => ROOM * Math.floor(rooms * random()) + 0.3 + 3 * random());
  return { min: { x, y: 0, z }, max: { x: x + 0.4, y: 0.4, z: z + 0.4 } };
});

const pvs = await bakePvs(
  walls.map(([x0, z0, x1, z1]) => ({
    positions: [x0, 0, z0, x1, 0, z1, x1, 1, z1, x0, 1, z0],
    indices: [0, 1, 2, 0, 2, 3],
  })),
  { cellSize: 1.7, onProgress: (share) => (hint.textContent = `Baking: ${Math.round(100 * share)}%`) },
);
const view = createView(pvs);
const eye = { x: 26, y: 0.5, z: 14 };
const cell = { min: { ...eye }, max: { ...eye } };

function draw(): void {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  context.fillStyle = '#14171d';
  context.fillRect(0, 0, canvas.width, canvas.height);
  const scale = Math.min(canvas.width / (COLUMNS * ROOM + 2), canvas.height / (ROWS * ROOM + 2));
  context.setTransform(scale, 0, 0, scale, scale, scale);
  const fill = ({ min, max }: typeof cell): void => context.fillRect(min.x, min.z, max.x - min.x, max.z - min.z);

  view.update(eye);
  for (let i = 0; i < pvs.cellCount; i++) {
    context.fillStyle = i === view.cell ? '#4a86cf' : '#24466e';
    if (view.isCellVisible(i)) fill(getCellBounds(pvs, i, cell));
  }
  let drawn = 0;
  for (const crate of crates) {
    const isVisible = view.isBoxVisible(crate);
    drawn += Number(isVisible);
    context.fillStyle = isVisible ? '#7be08a' : '#343a46';
    fill(crate);
  }
  context.lineWidth = 0.2;
  walls.forEach(([x0, z0, x1, z1], chunk) => {
    context.strokeStyle = view.isChunkVisible(chunk) ? '#fff' : '#4a5160';
    context.stroke(new Path2D(`M${x0} ${z0}L${x1} ${z1}`));
  });
  context.fillStyle = '#ffd23f';
  context.arc(eye.x, eye.z, 0.4, 0, 2 * Math.PI);
  context.fill();
  hint.textContent = `Point to move the eye. Drawn: ${drawn} of ${crates.length} crates, ${view.chunkCount} of ${walls.length} walls.`;
}

canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const point = new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
  const { x, y } = context.getTransform().inverse().transformPoint(point);
  eye.x = Math.min(Math.max(x, 0.1), COLUMNS * ROOM - 0.1);
  eye.z = Math.min(Math.max(y, 0.1), ROWS * ROOM - 0.1);
  draw();
});
draw();
