// Starts both apps and each live example in Firefox and in WebKit, under the Content-Security-Policy that the manual gives.
// `firefox` or `webkit` picks a browser, any other word a page, and SCREENSHOTS names a folder for a picture of each.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { preview, type Connect } from 'vite';
import { hasVirtualDisplay, startDisplay } from '@engine/test-kit/display';
import { hasFirefox, launchFirefox } from '@engine/test-kit/firefox';
import { REPOSITORY } from '@engine/test-kit/paths';
import { hasWebKit, launchWebKit } from '@engine/test-kit/webkit';

interface Tab {
  open(url: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  screenshot(): Promise<string>;
  close(): Promise<void>;
}

const SITE = join(REPOSITORY, 'docs/dist');
const POLICY = /^Content-Security-Policy: (.+)$/m.exec(readFileSync(join(REPOSITORY, 'docs/install.md'), 'utf8'))?.[1];
if (!POLICY) throw new Error('docs/install.md gives no Content-Security-Policy.');
const { SCREENSHOTS } = process.env;
const SIZE = { width: 500, height: 340 };
const SECONDS_TO_START = 120;

const BROWSERS: Record<string, { isThere(): boolean; launch(env: Record<string, string>): Promise<Tab> }> = {
  firefox: {
    isThere: hasFirefox,
    async launch(env) {
      const browser = await launchFirefox({ env, prefs: { 'webgl.force-enabled': true } });
      const page = await browser.newPage();
      await page.setViewport(SIZE);
      return {
        open: (url) => page.goto(url, { timeout: 1000 * SECONDS_TO_START }),
        evaluate: (expression) => page.evaluate(expression),
        screenshot: () => page.screenshot({ encoding: 'base64' }),
        close: () => browser.close(),
      };
    },
  },
  webkit: {
    isThere: hasWebKit,
    async launch(env) {
      const { driver, close } = await launchWebKit(env);
      await driver.manage().setTimeouts({ script: 1000 * SECONDS_TO_START });
      await driver.manage().window().setRect(SIZE);
      return {
        open: (url) => driver.get(url),
        evaluate: (expression) => driver.executeScript(`return ${expression}`),
        screenshot: () => driver.takeScreenshot(),
        close,
      };
    },
  },
};

const addProbe: Connect.NextHandleFunction = ({ url = '' }, response, next) => {
  if (url === '/probe.js') {
    return void response
      .writeHead(200, { 'content-type': 'text/javascript' })
      .end(readFileSync(new URL('page-probe.js', import.meta.url)));
  }
  if (!pages.includes(url.slice(1))) return next();
  const html = readFileSync(join(SITE, url), 'utf8').replace(
    '<script',
    `<script src="/probe.js"${SCREENSHOTS ? ' data-pixels' : ''}></script><script`,
  );
  response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICY }).end(html);
};

/** What went wrong before the page had drawn a few frames. */
async function start(tab: Tab, url: string): Promise<string[]> {
  await tab.open(url);
  for (const deadline = Date.now() + 1000 * SECONDS_TO_START; Date.now() < deadline; await setTimeout(200)) {
    const { errors, hasStarted } = JSON.parse((await tab.evaluate('JSON.stringify(window.probe)')) as string);
    if (errors.length > 0 || hasStarted) return errors;
  }
  return [`It did not start to draw in ${SECONDS_TO_START} s.`];
}

const words = process.argv.slice(2);
const choose = (names: string[]): string[] => {
  const named = names.filter((name) => words.some((word) => name.includes(word)));
  return named.length > 0 ? named : names;
};
const pages = choose([
  ...readdirSync(join(SITE, 'apps')).map((app) => `apps/${app}/index.html`),
  ...readdirSync(join(SITE, 'live')).flatMap((file) => (file.endsWith('.html') ? [`live/${file}`] : [])),
]);

if (hasVirtualDisplay()) {
  const display = await startDisplay();
  const server = await preview({
    configFile: false,
    root: dirname(SITE),
    appType: 'mpa',
    preview: { host: '127.0.0.1', port: 0 },
    plugins: [{ name: 'probe', configurePreviewServer: ({ middlewares }) => void middlewares.use(addProbe) }],
  });
  const tryBrowser = async (name: string): Promise<void> => {
    const tab = await BROWSERS[name].launch({ DISPLAY: display.name });
    try {
      for (const page of pages) {
        const errors = await start(tab, server.resolvedUrls?.local[0] + page);
        console.log(`${page} ${errors.length > 0 ? 'fails' : 'starts'} in ${name}`, ...new Set(errors));
        if (errors.length > 0) process.exitCode = 1;
        if (SCREENSHOTS)
          writeFileSync(join(SCREENSHOTS, `${name}-${page.replace(/\W/g, '-')}.png`), await tab.screenshot(), 'base64');
      }
    } finally {
      await tab.close();
    }
  };
  const names = choose(Object.keys(BROWSERS)).filter((name) => BROWSERS[name].isThere());
  const results = await Promise.allSettled(names.map(tryBrowser));
  display.stop();
  await server.close();
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
