import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The siblings that each package may import. */
const USES = {
  math: [],
  'scene-reader': ['math'],
  bsp: ['math'],
  visibility: ['math', 'bsp'],
  'ase-loader': ['math'],
  'render-babylon': ['math'],
  audio: ['math'],
  'sand-heightspan': ['math'],
};

const BABYLON_BARREL = { regex: '^@babylonjs/core$', message: 'Import Babylon by deep path.' };
const BABYLON = { regex: '^@babylonjs/', message: 'A core knows no renderer. Babylon glue goes in src/babylon.' };
const THREE = { regex: '^three(/|$)', message: 'A core knows no renderer. three.js glue goes in src/three.' };
const NODE = { regex: '^node:', message: 'Node-only code goes in src/cli or src/node.' };
const PRIVATE_NAME = '/^_[a-z][a-zA-Z]+$/';
const PRIVATE_PATH = { regex: '(^|/)packages/|^@engine/[^/]+/(src|dist)/', message: 'Use the public exports.' };

function forbid(files, ...patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [PRIVATE_PATH, ...patterns] }] } };
}

function importRules([name, uses]) {
  const src = `packages/${name}/src`;
  const only = (names) => ({
    regex: `^@engine/(?!(${names.join('|')})(/|$))`,
    message: `Of its siblings, this part of ${name} may use: ${names.join(', ') || 'none'}.`,
  });
  const withReader = only([...uses, 'scene-reader']);
  const babylonGlue = name === 'render-babylon' ? `${src}/**` : `${src}/{babylon,internals}/**`;
  return [
    forbid([`${src}/**`], only(uses), NODE, BABYLON, THREE),
    forbid([babylonGlue], withReader, NODE, BABYLON_BARREL, THREE),
    forbid([`${src}/scene/**`], withReader, NODE, BABYLON, THREE),
    forbid([`${src}/three/**`], withReader, NODE, BABYLON),
    forbid([`${src}/{cli,node}/**`], only(uses), BABYLON, THREE),
  ];
}

export default tseslint.config(
  { ignores: ['**/dist/', '**/.turbo/', '**/generated/', '**/.vitepress/cache/', 'docs/api/'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: 'error', '@typescript-eslint/consistent-type-imports': 'error' },
  },
  {
    files: ['{packages,apps}/*/src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{packages,apps}/*/src/**/*.ts'],
    ignores: ['packages/scene-reader/src/internals/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `MemberExpression[property.name=${PRIVATE_NAME}], [key.name=${PRIVATE_NAME}], Literal[value=${PRIVATE_NAME}]`,
          message: "Babylon's private parts are used only in packages/scene-reader/src/internals, which checks them.",
        },
      ],
    },
  },
  Object.entries(USES).flatMap(importRules),
  forbid(['apps/*/src/**'], BABYLON_BARREL),
  forbid(['apps/paintball/src/sim/**'], BABYLON, NODE, {
    regex: '^@engine/(render-babylon|audio)|/(babylon|client|server)(/|$)',
    message: 'The simulation knows no renderer, page or server.',
  }),
  {
    files: ['apps/paintball/src/sim/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'localStorage'] },
  },
);
