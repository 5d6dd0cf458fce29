import { createAudio } from '@engine/audio';
import { createAcoustics, type AcousticMesh, type MaterialChoice } from '@engine/audio/acoustics';
import { createRandom } from '@engine/math';

type Place = { x: number; y: number; z: number };
type Rectangle = [x0: number, z0: number, x1: number, z1: number];

// The house, in metres. Each wall is a centre line, and the gaps between walls are doorways.
const ROOMS: [string, Rectangle, height: number, MaterialChoice, colour: string][] = [
  ['stone hall', [0, 0, 9, 10], 6, 'stone', '#2b3442'],
  ['living room', [9, 0, 15, 6], 2.6, 'carpet', '#3a3230'],
  ['closet', [15, 0, 18, 6], 2.6, 'cloth', '#332f3c'],
  ['corridor', [9, 6, 18, 10], 2.6, 'wood', '#2f3833'],
];
// prettier-ignore
const WALLS: Rectangle[] = [
  [0, 0, 18, 0], [0, 0, 0, 10], [18, 0, 18, 10], [0, 10, 3, 10], [4.2, 10, 18, 10],
  [9, 0, 9, 1], [9, 2.2, 9, 7.4], [9, 8.6, 9, 10], [15, 0, 15, 6],
  [9, 6, 12.8, 6], [14, 6, 15.9, 6], [17.1, 6, 18, 6], [4.5, 5, 4.5, 5],
];
// prettier-ignore
const DOORWAYS: Rectangle[] = [[3, 10, 4.2, 10], [9, 1, 9, 2.2], [9, 7.4, 9, 8.6], [12.8, 6, 14, 6], [15.9, 6, 17.1, 6]];
const VIEW: Rectangle = [-1.5, -0.8, 19.5, 13.6];

function box(
  [x0, z0, x1, z1]: Rectangle,
  y0: number,
  y1: number,
  margin: number,
  material: MaterialChoice,
): AcousticMesh {
  const corner = (i: number): number[] => [
    i & 1 ? x1 + margin : x0 - margin,
    i & 2 ? y1 : y0,
    i & 4 ? z1 + margin : z0 - margin,
  ];
  const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
  return {
    positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner),
    indices: faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((i) => Number(face[i]))),
    acousticMaterial: material,
  };
}

const audio = createAudio();
const acoustics = await createAcoustics([
  box([-10, -10, 28, 24], -1, -0.01, 0, 'earth'),
  ...ROOMS.flatMap(([, area, height, material]) => [
    box(area, -0.1, 0, 0, material),
    box(area, height, 6.2, 0, material),
  ]),
  ...WALLS.map((wall) => box(wall, 0, 6, 0.1, 'brick')),
  ...DOORWAYS.map((doorway) => box(doorway, 2.1, 6, 0.1, 'brick')),
]);
audio.acoustics = acoustics;

// A door hangs at the start of its doorway, and `shut` is the direction that it then lies in.
const doors = DOORWAYS.slice(0, 4).map(([x, z, x1, z1]) => ({
  hinge: { x: x + (x1 > x ? 0.1 : 0), y: 0, z: z + (z1 > z ? 0.1 : 0) },
  middle: { x: (x + x1) / 2, y: 0, z: (z + z1) / 2 },
  shut: Math.atan2(z1 - z, x1 - x),
  swing: 1.7,
  isOpen: true,
  body: acoustics.addBody(box([0, 0, 1, 0], 0, 2.1, 0.02, 'wood')),
}));

// A plucked tune with a drum, since short bright sounds show a room best.
const tune = new AudioBuffer({ length: 4 * 48000, sampleRate: 48000 });
const random = createRandom(1);
tune.getChannelData(0).forEach((_, i, samples) => {
  const beat = Math.floor(i / 24000);
  const time = (i % 24000) / 48000;
  const phase = 2 * Math.PI * time * 220 * 2 ** ([0, 7, 3, 10, 12, 7, 5, 3][beat] / 12);
  const pluck = Math.sin(phase + 2 * Math.exp(-12 * time) * Math.sin(3 * phase)) * Math.exp(-14 * time);
  samples[i] = 0.3 * pluck + 0.4 * (random() - 0.5) * Math.exp(-90 * time);
});
const radio = { x: 11.5, y: 1.4, z: 3.6 };
const you = Object.assign(audio.listener.position, { x: 6, y: 1.6, z: 5.5 });
const goal = { ...you };
const voice = audio.play(tune, { at: radio, loop: true, distance: 4 });
voice.pause();

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const view = { scale: 1, left: 0, top: 0 };
const distance = (a: Place, b: Place): number => Math.hypot(a.x - b.x, a.z - b.z);
const placeOf = ({ offsetX, offsetY }: PointerEvent): Place => ({
  x: Math.max(VIEW[0], Math.min(VIEW[2], (offsetX - view.left) / view.scale)),
  y: you.y,
  z: Math.max(VIEW[1], Math.min(VIEW[3], (offsetY - view.top) / view.scale)),
});

let dragged: Place | undefined;
canvas.onpointerdown = (event) => {
  const place = placeOf(event);
  const door = doors.find(({ middle }) => distance(middle, place) < 0.9);
  canvas.setPointerCapture(event.pointerId);
  voice.resume();
  if (distance(radio, place) < 0.9) dragged = radio;
  else if (door) door.isOpen = !door.isOpen;
  else dragged = Object.assign(goal, place);
};
canvas.onpointermove = (event) => dragged && Object.assign(dragged, placeOf(event));
canvas.onpointerup = canvas.onpointercancel = () => (dragged = undefined);
addEventListener('blur', () => voice.pause());

/** Walks by the way that sound would come from the goal, which leads through the doorways. */
function walk(dt: number): void {
  if (distance(you, goal) < 0.05) return;
  const path = acoustics.findPaths(you, goal).find(({ isThroughWall }) => !isThroughWall);
  const next = path?.points.find((point) => distance(you, point) > 0.01) ?? goal;
  const share = Math.min(1, (4 * dt) / distance(you, next));
  you.x += (next.x - you.x) * share;
  you.z += (next.z - you.z) * share;
}

function line(points: { x: number; z: number }[], colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  for (const { x, z } of points) pen.lineTo(x, z);
  pen.stroke();
}

function label(text: string, x: number, z: number, colour: string): void {
  pen.save();
  pen.scale(1 / view.scale, 1 / view.scale);
  pen.fillStyle = colour;
  pen.font = `${Math.max(10, 0.5 * view.scale)}px system-ui`;
  pen.fillText(text, x * view.scale, z * view.scale);
  pen.restore();
}

function dot({ x, z }: Place, colour: string, name: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, z, 0.3, 0, 2 * Math.PI);
  pen.fill();
  label(name, x + 0.45, z + 0.7, colour);
}

function draw(): void {
  const { clientWidth: width, clientHeight } = canvas;
  const height = clientHeight - caption.offsetHeight;
  view.scale = Math.max(1, Math.min(width / (VIEW[2] - VIEW[0]), height / (VIEW[3] - VIEW[1])));
  view.left = (width - view.scale * (VIEW[0] + VIEW[2])) / 2;
  view.top = (height - view.scale * (VIEW[1] + VIEW[3])) / 2;
  canvas.width = width * devicePixelRatio;
  canvas.height = clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(view.scale, 0, 0, view.scale, view.left, view.top);
  for (const [name, [x0, z0, x1, z1], , , colour] of ROOMS) {
    pen.fillStyle = colour;
    pen.fillRect(x0, z0, x1 - x0, z1 - z0);
    label(name, x0 + 0.4, z0 + 0.85, '#9aa7b8');
  }
  label('open air', 12, 12.2, '#9aa7b8');
  pen.fillStyle = '#8796a8';
  for (const [x0, z0, x1, z1] of WALLS) pen.fillRect(x0 - 0.1, z0 - 0.1, x1 - x0 + 0.2, z1 - z0 + 0.2);
  pen.lineCap = pen.lineJoin = 'round';
  for (const { hinge, shut, swing } of doors) {
    line([hinge, { x: hinge.x + Math.cos(shut + swing), z: hinge.z + Math.sin(shut + swing) }], '#d9a35b', 0.16);
  }
  for (const { points, share, isThroughWall } of acoustics.findPaths(you, radio)) {
    pen.setLineDash(isThroughWall ? [0.1, 0.3] : []);
    line(points, `rgb(105 219 124 / ${0.25 + 0.75 * share})`, 0.05 + 0.08 * share);
  }
  pen.setLineDash([]);
  const { direction, volume, distance: way } = acoustics.hear(you, radio);
  line([you, { x: you.x + direction.x, z: you.z + direction.z }], '#74c0fc', 0.16);
  dot(radio, '#ff922b', 'radio');
  dot(you, '#74c0fc', 'you');
  const reverb = room.enclosure > 0.15 ? `reverb ${room.seconds.toFixed(1)} s` : 'no reverb';
  const figures = `${way.toFixed(1)} m, ${(20 * Math.log10(volume)).toFixed(0)} dB, ${reverb}.`;
  caption.textContent = `${voice.paused ? 'Click for sound. ' : ''}Click to walk, drag the radio, or click a door. ${figures}`;
}

let room = acoustics.roomAt(you);
setInterval(() => (room = acoustics.roomAt(you)), 250);
let last = performance.now();
requestAnimationFrame(function frame(now) {
  const dt = Math.max(0, Math.min(0.1, (now - last) / 1000));
  last = now;
  walk(dt);
  for (const door of doors) {
    door.swing = Math.max(0, Math.min(1.7, door.swing + (door.isOpen ? 3 : -5) * dt));
    const half = -(door.shut + door.swing) / 2;
    door.body.moveTo(door.hinge, { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) });
  }
  audio.update(dt);
  draw();
  requestAnimationFrame(frame);
});
