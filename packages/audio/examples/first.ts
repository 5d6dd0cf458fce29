import { createAudio } from '@engine/audio';

const audio = createAudio(); // It starts at the first click or key.

// A clip is usually `await audio.load('engine.mp3')`. This one is a hum made on the spot.
const hum = new AudioBuffer({ length: 48000, sampleRate: 48000 });
hum.getChannelData(0).forEach((_, i, samples) => (samples[i] = 0.3 * Math.sin((2 * Math.PI * 220 * i) / 48000)));

const car = { x: -50, y: 0, z: -5 };
const voice = audio.play(hum, { at: car, loop: true, distance: 5 }); // It follows `car`, with Doppler.
console.log(voice.ended); // false

let last = performance.now();
requestAnimationFrame(function frame(now) {
  car.x = 50 * Math.sin(now / 2000);
  audio.update((now - last) / 1000);
  last = now;
  requestAnimationFrame(frame);
});
