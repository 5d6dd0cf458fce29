import { createSand } from '@engine/sand-heightspan';

const sand = createSand({ columns: 128, rows: 128, cellSize: 0.01, depth: 0.1, reposeDegrees: 30 });

// Any mesh can be a body. This one is a pyramid on its point.
const positions = [0, 0, 0, -0.1, 0.1, -0.1, 0.1, 0.1, -0.1, 0.1, 0.1, 0.1, -0.1, 0.1, 0.1];
const indices = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 3, 2, 1, 4, 3];
const plough = sand.addBody({ positions, indices }, { position: { x: 0.2, y: 0.05, z: 0.4 } });

plough.moveTo({ x: 1, y: 0.05, z: 0.4 });
sand.pour({ x: 0.6, y: 0.5, z: 0.9 }, 0.002);
sand.settle(); // In a game, call sand.step(dt) in each frame.

console.log(`furrow ${sand.heightAt(0.6, 0.4).toFixed(2)} m, heap ${sand.heightAt(0.6, 0.9).toFixed(2)} m`);
console.log(`${(1000 * sand.volume).toFixed(2)} litres`);
