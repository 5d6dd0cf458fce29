import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { hasChromium, serveFolder, type Browser, type Site } from '@engine/test-kit/browser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { assemble } from '../../src/sim/arena/arena';
import { Modeller } from '../../src/sim/arena/modeller';
import { DIST, launchBrowser, Tab } from './tab';

/** A walled yard of 30 by 20 m, with some cover. */
function modelYard() {
  const model = new Modeller();
  model.box('', 0, 0, 30, 20, -0.5, 0);
  for (const side of [-1, 1]) {
    model.box('', side * 14.75, 0, 0.5, 20, 0, 3);
    model.box('', 0, side * 9.75, 29, 0.5, 0, 3);
    model.box('', side * 5, side * 2, 0.5, 6, 0, 2.5);
  }
  return assemble(model.parts()).mesh;
}

const { positions, indices } = modelYard();
const triples = (values: ArrayLike<number>) =>
  Array.from({ length: values.length / 3 }, (_, i) => [values[i * 3], values[i * 3 + 1], values[i * 3 + 2]]);
const centimetresZUp = triples(positions).map(([x, y, z]) => [x * 100, -z * 100, y * 100]);

const OBJ = [
  ...centimetresZUp.map((corner) => `v ${corner.join(' ')}`),
  ...triples(indices).map((face) => `f ${face.map((index) => index + 1).join(' ')}`),
].join('\r\n');

const ASE = `*3DSMAX_ASCIIEXPORT 200
*GEOMOBJECT {
*NODE_NAME "yard"
*MESH {
*MESH_NUMVERTEX ${centimetresZUp.length}
*MESH_NUMFACES ${indices.length / 3}
*MESH_VERTEX_LIST {
${centimetresZUp.map((corner, i) => `*MESH_VERTEX ${i} ${corner.join(' ')}`).join('\n')}
}
*MESH_FACE_LIST {
${triples(indices)
  .map(([a, b, c], i) => `*MESH_FACE ${i}: A: ${a} B: ${b} C: ${c}`)
  .join('\n')}
}
}
}`;

function writeGlb() {
  const file = new Document();
  const buffer = file.createBuffer();
  const primitive = file
    .createPrimitive()
    .setAttribute('POSITION', file.createAccessor('', buffer).setType('VEC3').setArray(positions))
    .setIndices(file.createAccessor('', buffer).setArray(indices));
  file.createScene().addChild(file.createNode().setMesh(file.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(file);
}

describe.runIf(hasChromium())("a player's own level", () => {
  const folder = mkdtempSync(join(tmpdir(), 'paintball-'));
  let site: Site;
  let browser: Browser;
  let tab: Tab;
  const lastNotice = () => tab.page.textContent('#notices p:last-child');
  const playing = async () => {
    await tab.step(30);
    return tab.run(({ screen, session: { arena, view } }) => ({
      screen,
      name: arena.name,
      width: Math.round(2 * Math.max(...arena.mesh.positions)),
      grounded: view.players[0].grounded,
    }));
  };

  beforeAll(async () => {
    cpSync(DIST, folder, { recursive: true });
    writeFileSync(join(folder, 'yard.obj'), OBJ);
    [site, browser] = await Promise.all([serveFolder(folder), launchBrowser()]);
    tab = await Tab.open(browser, `${site.url}?level=yard.obj`, { settings: { mode: 'free' } });
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
    rmSync(folder, { recursive: true });
  });

  test('named in the address, in centimetres and Z up, it is guessed, told and played', async () => {
    expect(await lastNotice()).toMatch(/^Guessed centimetres, Z up\./);
    expect(await playing()).toEqual({ screen: 'match', name: 'yard.obj', width: 30, grounded: true });
  });

  test('the guess can be changed', async () => {
    await tab.press('Escape');
    await tab.click('#menu [data-opens=level]');
    await tab.page.selectOption('[name=metresPerUnit]', '0.0254');
    await tab.click('#level .primary');
    expect(await lastNotice()).toMatch(/^Using inches, Z up\./);
    expect(await playing()).toMatchObject({ width: 76, grounded: true });
  });

  test.each([
    ['yard.glb', writeGlb],
    ['yard.ase', () => ASE],
  ])('%s can be dropped', async (name, write) => {
    await tab.drop(name, await write());
    expect(await playing()).toEqual({ screen: 'match', name, width: 30, grounded: true });
  });

  test('a bake is cached', async () => {
    const bakes = () =>
      tab.run(async () => {
        const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(stores.map((store) => store.keys()))).flat().length;
      });
    const before = await bakes();
    await tab.run(() => {
      window.labels = [];
      const label = document.getElementById('progress-label');
      new MutationObserver(() => window.labels.push(label.textContent)).observe(label, { childList: true });
    });
    const showedBake = () => tab.run(() => window.labels.splice(0).some((label) => label.includes('can be seen')));
    await tab.drop('yard.obj', OBJ);
    expect([await showedBake(), await bakes()]).toEqual([false, before]);
    await tab.drop('yard.obj', OBJ.replaceAll(' 250', ' 200'));
    expect([await showedBake(), await bakes()]).toEqual([true, before + 1]);
  });

  test.each([
    ['notes.txt', 'hello', /not a kind of file.*\.obj/],
    ['empty.obj', '', /empty\.obj.*(empty|no (faces|triangles))/],
    ['<b>cut.glb', 'glTF\x02\0\0\0\xff\x7f\0\0', /"<b>cut\.glb"/],
    ['sliver.obj', 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3', /sliver\.obj.*no floor/],
  ])('%s gets a message that names the cause, and the game goes on', async (name, content, cause) => {
    await tab.run((app) => void (window.before = app.session));
    await tab.drop(name, content);
    expect(await lastNotice()).toMatch(cause);
    expect(await tab.run((app) => app.session === window.before && app.menus.isPlaying)).toBe(true);
    expect(await tab.page.isVisible('#progress')).toBe(false);
    expect(tab.errors).toEqual([]);
  });

  test('an address that leads nowhere gets a message, and the title stays', async () => {
    await tab.visit(`${site.url}?level=missing.obj`);
    expect(await lastNotice()).toMatch(/missing\.obj.*404/);
    expect(await tab.page.isVisible('#play')).toBe(true);
  });
});
