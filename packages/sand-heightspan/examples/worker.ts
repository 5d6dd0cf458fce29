import { createSandWorker } from '@engine/sand-heightspan';

const worker = await createSandWorker({ columns: 1024 });
await worker.pour({ x: 5, y: 0.5, z: 5 }, 0.01);
await worker.settle();
console.log(`The heap is ${worker.field.heightAt(5, 5).toFixed(2)} m high.`);
worker.dispose();
