import { BoxGeometry, Mesh, Scene } from 'three';
import { createAudio } from '@engine/audio';
import { attachAudio, createAcoustics, positionOf } from '@engine/audio/three';

const scene = new Scene();
const [wall, radio] = [new Mesh(new BoxGeometry(8, 3, 0.2)), new Mesh(new BoxGeometry(0.3, 0.2, 0.1))];
radio.position.z = -2;
scene.add(wall, radio);
const audio = createAudio();
const hum = new AudioBuffer({ length: 48000, sampleRate: 48000 });

// #region attach
attachAudio(audio, scene); // The listener follows the camera that draws the scene.
audio.acoustics = await createAcoustics(scene);
audio.play(hum, { at: positionOf(radio), loop: true });
// #endregion attach

console.log(audio.acoustics.hear({ x: 0, y: 0, z: 2 }, radio.position).distance > 4); // true
