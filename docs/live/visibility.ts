import { createCuller } from '@engine/visibility';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const hint = document.querySelector('p') as HTMLElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
const [COLUMNS, ROWS, ROOM, DOOR] = [7, 5, 4, 1.6];

let seed = 11;
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;

// Every wall and door is the same upright square, which a matrix stretches from one point on the floor to another.
const culler = createCuller();
const square = { positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
const matrixOf = ([x, z, toX, toZ]: number[]): number[] => [
  toX - x,
  0,
  toZ - z,
  0,
  0,
  3,
  0,
  0,
  z - toZ,
  0,
  toX - x,
  0,
  x,
  0,
  z,
  1,
];
const addPanel = (line: number[]) => ({ line, object: culler.add(square, { matrix: matrixOf(line), sides: 'both' }) });

const walls: ReturnType<typeof addPanel>[] = [];
const doors: (ReturnType<typeof addPanel> & { shut: number[]; isOpen: boolean; angle: number })[] = [];
function addWall(x: number, z: number, dx: number, dz: number, isOuter: boolean): void {
  const between = (from: number, to: number): number[] => [x + from * dx, z + from * dz, x + to * dx, z + to * dz];
  // The eye starts in front of a door.
  const kind = isOuter ? 0 : x === ROOM && dz === 1 ? 0.5 * random() + 0.15 : random();
  if (kind < 0.15) walls.push(addPanel(between(0, ROOM)));
  else if (kind < 0.65) {
    const [from, to] = [(ROOM - DOOR) / 2, (ROOM + DOOR) / 2];
    walls.push(addPanel(between(0, from)), addPanel(between(to, ROOM)));
    doors.push({ ...addPanel(between(from, to)), shut: between(from, to), isOpen: false, angle: 0 });
  }
}
for (let column = 0; column <= COLUMNS; column++) {
  for (let row = 0; row <= ROWS; row++) {
    if (column < COLUMNS) addWall(column * ROOM, row * ROOM, 1, 0, row % ROWS === 0);
    if (row < ROWS) addWall(column * ROOM, row * ROOM, 0, 1, column % COLUMNS === 0);
  }
}
const [width, depth] = [COLUMNS * ROOM, ROWS * ROOM];
culler.add({ positions: [0, 0, 0, 0, 0, depth, width, 0, depth, width, 0, 0], indices: square.indices });
const crates = Array.from({ length: 300 }, () => {
  const [x, z] = [COLUMNS, ROWS].map((rooms) => ROOM * Math.floor(rooms * random()) + 0.3 + 3 * random());
  return { x, z, object: culler.addBox({ min: { x, y: 0, z }, max: { x: x + 0.3, y: 1, z: z + 0.3 } }) };
});

// The eye starts with a view down the hall, through an open door.
const eye = { x: 0.6, z: 10.1, yaw: 0.1 };
for (const door of doors) door.isOpen = door.shut[0] === ROOM && Math.abs(door.shut[1] - 9.2) < 0.1;
const picture = new ImageData(256, 144);
const inset = new OffscreenCanvas(picture.width, picture.height);
let toMap = new DOMMatrix();

/** The matrix of a level camera 1.5 m up, with a view 90 degrees wide. */
function viewProjection(): number[] {
  const [x, z] = [Math.cos(eye.yaw), Math.sin(eye.yaw)];
  const ahead = -x * eye.x - z * eye.z;
  return [-z, 0, x, x, 0, 16 / 9, 0, 0, x, 0, z, z, z * eye.x - x * eye.z, (-1.5 * 16) / 9, ahead - 0.1, ahead];
}

function drawMap(): void {
  context.fillStyle = '#ffd23f18';
  context.beginPath();
  context.moveTo(eye.x, eye.z);
  context.arc(eye.x, eye.z, 3, eye.yaw - Math.PI / 4, eye.yaw + Math.PI / 4);
  context.fill();
  for (const { x, z, object } of crates) {
    context.fillStyle = object.isVisible ? '#7be08a' : '#343a46';
    context.fillRect(x, z, 0.3, 0.3);
  }
  const stroke = ([x, z, toX, toZ]: number[], colour: string, thickness: number): void => {
    Object.assign(context, { strokeStyle: colour, lineWidth: thickness });
    context.stroke(new Path2D(`M${x} ${z}L${toX} ${toZ}`));
  };
  for (const { line, object } of walls) stroke(line, object.isVisible ? '#fff' : '#4a5160', 0.16);
  for (const { line, object } of doors) stroke(line, object.isVisible ? '#ff8a3d' : '#8a5230', 0.3);
  context.fillStyle = '#ffd23f';
  context.beginPath();
  context.arc(eye.x, eye.z, 0.35, 0, 2 * Math.PI);
  context.fill();
}

function draw(): void {
  culler.update(viewProjection(), { width: 1280, height: 720 });
  culler.paintDepth(picture);
  inset.getContext('2d')?.putImageData(picture, 0, 0);

  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  context.fillStyle = '#14171d';
  context.fillRect(0, 0, canvas.width, canvas.height);
  // The picture goes beside the map, or below it on a narrow screen. The hint takes the bottom.
  const room = canvas.height - 44 * devicePixelRatio;
  const isWide = canvas.width > 1.3 * room;
  const scale = Math.min(canvas.width / (width + (isWide ? 15 : 2)), room / (depth + (isWide ? 2 : 13)));
  const margin = (room - scale * (depth + (isWide ? 0 : 11))) / 2;
  context.setTransform(scale, 0, 0, scale, scale, margin);
  toMap = context.getTransform().inverse();
  drawMap();
  const [left, top] = isWide ? [width + 1, 7] : [0, depth + 2];
  context.drawImage(inset, left, top, isWide ? 12 : 16, isWide ? 6.75 : 9);
  Object.assign(context, { fillStyle: '#aab', font: '0.9px sans-serif' });
  context.fillText('What the live stage sees', left, top - 0.5);
  const drawn = crates.filter(({ object }) => object.isVisible).length;
  hint.textContent = `Click an orange door to open it, or the floor to go there. Drawn: ${drawn} of ${crates.length} crates.`;
}

let isSwinging = false;
function swingDoors(step = 0.08): void {
  isSwinging = false;
  for (const door of doors.filter(({ isOpen, angle }) => angle !== (isOpen ? 1.5 : 0))) {
    door.angle = door.isOpen ? Math.min(1.5, door.angle + step) : Math.max(0, door.angle - step);
    const [x, z, toX, toZ] = door.shut;
    const turn = Math.atan2(toZ - z, toX - x) - door.angle;
    door.line = door.angle === 0 ? door.shut : [x, z, x + DOOR * Math.cos(turn), z + DOOR * Math.sin(turn)];
    door.object.setMatrix(matrixOf(door.line));
    isSwinging = true;
  }
  draw();
  if (isSwinging) requestAnimationFrame(() => swingDoors());
}

function lookAt({ offsetX, offsetY }: MouseEvent): DOMPoint {
  const point = toMap.transformPoint(new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
  if (Math.hypot(point.x - eye.x, point.y - eye.z) > 0.3) eye.yaw = Math.atan2(point.y - eye.z, point.x - eye.x);
  return point;
}

canvas.addEventListener('pointermove', (event) => (lookAt(event), draw()));
canvas.addEventListener('click', (event) => {
  const { x, y: z } = lookAt(event);
  const door = doors.find(({ shut }) => Math.hypot((shut[0] + shut[2]) / 2 - x, (shut[1] + shut[3]) / 2 - z) < 1.2);
  if (door) door.isOpen = !door.isOpen;
  else if (x > 0 && x < width && z > 0 && z < depth) Object.assign(eye, { x, z });
  if (!isSwinging) swingDoors();
});
addEventListener('resize', draw);
swingDoors(1.5);
