import { expect, test } from 'vitest';

export function testAdapters(harness) {
  const { run } = harness;
  const worlds = [false, true].flatMap((rightHanded) => [false, true].map((mirrored) => ({ rightHanded, mirrored })));

  const cases = [...worlds.map((world) => ['Babylon', world]), ...worlds.slice(2).map((world) => ['Three', world])];

  test.each(cases)('in %s a node is heard on the side where it is drawn: %j', async (renderer, world) => {
    const { onScreen, byEar, facing } = await run(
      (api, [renderer, world]) => api[`crossTheViewIn${renderer}`](world),
      [renderer, world],
    );
    expect(onScreen[0]).toBe(-onScreen[1]);
    expect(byEar).toEqual(onScreen);
    expect(facing[0]).toBe(facing[1]);
  });
}
