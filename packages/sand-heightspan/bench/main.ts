// `pnpm bench` runs all of these. Name some to run only those.
import { report } from '@engine/test-kit/bench';
import { hasCorpus } from '@engine/test-kit/corpus';
import { cones, footprint, wholeField } from './erosion';
import { landscape } from './landscape';
import { walkerAndBucket } from './walker';

const wanted = process.argv.slice(2);
for (const [name, measure] of Object.entries({
  walkerAndBucket,
  footprint,
  wholeField,
  cones,
  ...(hasCorpus('kit/Rogue_Hooded.glb') && { landscape }),
})) {
  if (wanted.length === 0 || wanted.includes(name)) await report('sand-heightspan', await measure());
}
