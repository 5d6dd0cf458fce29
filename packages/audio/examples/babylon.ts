import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createAudio } from '@engine/audio';
import { attachAudio, createAcoustics, positionOf } from '@engine/audio/babylon';

const scene = new Scene(new NullEngine());
new TargetCamera('eye', new Vector3(0, 2, -5), scene);
const wheel = new TransformNode('wheel', scene);
const audio = createAudio();
const hum = new AudioBuffer({ length: 48000, sampleRate: 48000 });

// #region attach
attachAudio(audio, scene); // The listener follows the camera, and `update` is called for you.
audio.acoustics = await createAcoustics(scene); // Sound now goes round the scene's meshes.
audio.play(hum, { at: positionOf(wheel), loop: true }); // Its place in the world, through its parents.
// #endregion attach

scene.render();
console.log(audio.listener.position.z, audio.stats.voices); // -5 1
