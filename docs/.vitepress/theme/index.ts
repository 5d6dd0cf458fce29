import { withBase, type Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { h, type VNode } from 'vue';
import './style.css';

function LiveExample({ name }: { name: string }): VNode {
  const src = withBase(`/live/${name}.html`);
  return h('iframe', {
    class: 'live-example',
    src,
    title: `Live example: ${name}`,
    loading: 'lazy',
    allow: 'fullscreen',
  });
}

/** The apps are not pages of the site, so the link must leave its router. */
function AppLink({ name }: { name: string }): VNode {
  return h('a', { class: 'app-link', href: withBase(`/apps/${name}/index.html`), target: '_blank' }, `Open ${name}`);
}

function NightFile({ name }: { name: string }): VNode {
  return h('a', { href: withBase(`/night/${name}`), download: name }, name);
}

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    app.component('LiveExample', Object.assign(LiveExample, { props: ['name'] }));
    app.component('NightFile', Object.assign(NightFile, { props: ['name'] }));
    app.component('AppLink', Object.assign(AppLink, { props: ['name'] }));
  },
} satisfies Theme;
