import { adaptQuality, createGame } from '@engine/render-babylon';
import { ACTIONS } from './controls/cursor';
import { Sandbox } from './sandbox';
import { say, sayError } from './ui/message';
import { createPage } from './ui/page';
import { SCENES, type SceneName } from './world/scenes';

async function start(): Promise<void> {
  const game = await createGame(document.querySelector('canvas'), {
    actions: ACTIONS,
    autoStart: false,
    maxFrameTime: 0.1,
    update: (dt) => sandbox.step(dt),
    draw(dt) {
      sandbox.draw();
      refreshPage(dt);
    },
  });
  const sandbox = new Sandbox(game);
  const named = location.hash.slice(1);
  await sandbox.open(Object.hasOwn(SCENES, named) ? (named as SceneName) : 'footprints');
  const refreshPage = createPage(sandbox);
  await game.ready();
  say();

  // For the console and for tests, which add ?manual to the address and then step the game themselves.
  Object.assign(window, { sandbox });
  if (new URLSearchParams(location.search).has('manual')) return;
  adaptQuality(game);
  game.start();
}

start().catch(sayError);
