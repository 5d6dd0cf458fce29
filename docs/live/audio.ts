import { createAudio } from '@engine/audio';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const width = (canvas.width = canvas.clientWidth);
const height = (canvas.height = canvas.clientHeight);
const PIXELS_A_METRE = width / 100;
const WALL = { z: -5, from: -28, to: -8 };

const audio = createAudio({
  occlusion(listener, source) {
    const fraction = (WALL.z - listener.z) / (source.z - listener.z);
    const x = listener.x + fraction * (source.x - listener.x);
    return fraction > 0 && fraction < 1 && x > WALL.from && x < WALL.to;
  },
});
const ears = Object.assign(audio.listener.position, { x: 0, z: 6 });
const car = { x: 0, y: 0, z: 0 };
const engine = new AudioBuffer({ length: 48000, sampleRate: 48000 });
engine
  .getChannelData(0)
  .forEach((_, i, samples) => (samples[i] = 0.3 * (((i / 400) % 1) - 0.5) * (1.5 + Math.sin(i / 382))));
const voice = audio.play(engine, { at: car, loop: true, distance: 8 });
voice.pause();

canvas.onclick = () => (voice.paused ? voice.resume() : voice.pause());
canvas.onpointermove = ({ offsetX, offsetY }) => {
  ears.x = (offsetX - width / 2) / PIXELS_A_METRE;
  ears.z = (offsetY - height / 2) / PIXELS_A_METRE;
};

function dot({ x, z }: { x: number; z: number }, colour: string, label: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, z, 1.4, 0, 2 * Math.PI);
  pen.fill();
  pen.fillText(label, x + 2.2, z + 0.7);
}

let last = 0;
requestAnimationFrame(function frame(now) {
  car.x = 42 * Math.sin(now / 1200);
  car.z = -13 + 4 * Math.cos(now / 1200);
  audio.update((now - last) / 1000);
  last = now;

  pen.reset();
  pen.setTransform(PIXELS_A_METRE, 0, 0, PIXELS_A_METRE, width / 2, height / 2);
  pen.font = '2px system-ui';
  pen.strokeStyle = '#2c3440';
  pen.lineWidth = 3.5;
  pen.ellipse(0, -13, 42, 4, 0, 0, 2 * Math.PI);
  pen.stroke();
  pen.fillStyle = '#8796a8';
  pen.fillRect(WALL.from, WALL.z - 0.5, WALL.to - WALL.from, 1);
  pen.fillText('wall', WALL.from, WALL.z + 3);
  dot(car, '#ff922b', 'car');
  dot(ears, '#74c0fc', 'you');
  caption.textContent = voice.paused
    ? 'Click for sound.'
    : 'Move near the road for Doppler, or behind the wall. Click to pause.';
  requestAnimationFrame(frame);
});
