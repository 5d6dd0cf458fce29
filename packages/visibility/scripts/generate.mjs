import { compileKernel } from '../../../scripts/compile-kernel.mjs';

/** The place before each function with one of these names. */
const before = (names) => new RegExp(`^(?=(export )?function (${names})\\()`, 'gm');

await compileKernel('flow');
await compileKernel('live', {
  inlined: {
    'vectors.ts': before('\\w+'),
    'tiles.ts': before('samplesIn|grow|samplesFrom|rowsBetween|biased|cover|scan|crossEdges'),
    'project.ts': before('isOffScreen|atLowCorners|heightOver'),
    'trees.ts': before('cornerOf|isSamePoint|pointOf|lowCorner|highCorner|writeItem'),
    'live.ts': before('copyVisit|isVisitOpen|windingsOf'),
  },
});
