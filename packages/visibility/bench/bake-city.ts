// Bakes one city in a process of its own, so that the peak of its memory is that bake's, and prints a row of figures.
import { buildBsp } from '@engine/bsp';
import { createRandom, mergeMeshes, randomIndex } from '@engine/math';
import { bakePvs, createView } from '@engine/visibility';
import { createCity } from '../test/city';
import { boxAround, findWronglyHidden, randomPoint } from '../test/oracle';
import { lookFrom } from './levels';

const { meshes, eyes } = createCity(Number(process.argv[2]));
const mesh = mergeMeshes(meshes());
const usage = process.cpuUsage();
const pvs = await bakePvs(mesh);
const { user, system } = process.cpuUsage(usage);
const megabytes = Math.round(process.resourceUsage().maxRSS / 1000);

const view = createView(pvs);
const [kept, inFrustum] = [true, false].map((usesEye) =>
  eyes.reduce((sum, eye, i) => (view.update(usesEye ? eye : null, lookFrom(eye, i)), sum + view.triangleCount), 0),
);
const random = createRandom(1);
const wrong = findWronglyHidden(pvs, buildBsp(mesh), random, 200_000, () =>
  randomPoint(random, random() < 0.5 ? pvs.bounds : boxAround(eyes[randomIndex(random, eyes.length)], 1.5)),
);
console.log(
  JSON.stringify([pvs.triangleCount, pvs.cellCount, (user + system) / 1e6, megabytes, kept / inFrustum, wrong.length]),
);
