import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const vscode = { group: ['vscode'], message: 'Only src/editor and src/extension.ts know VS Code.' };
const toolkit = { group: ['@vscode/webview-ui-toolkit*'], message: 'Use webview/toolkit.tsx.' };
const system = { group: ['node:*', 'fs', 'fs/*'], message: 'This layer is pure: it has no system access.' };

/** Each pure layer, and the layers that it may import besides itself. Data flows down this list. */
const PURE_LAYERS = {
  common: [],
  data: ['common'],
  stats: ['common'],
  render: ['common'],
  settings: ['common', 'data', 'stats'],
  cohort: ['common', 'data', 'stats', 'settings'],
  tradeoff: ['common', 'data', 'cohort'],
  learn: ['common', 'data', 'stats', 'settings', 'cohort'],
  policies: ['common', 'data', 'stats', 'cohort', 'learn'],
  analyses: ['common', 'data', 'stats', 'render', 'settings', 'cohort', 'tradeoff', 'learn', 'policies'],
};
const LAYERS = [...Object.keys(PURE_LAYERS), 'runtime', 'editor', 'cli'];

const forbid = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });
const layers = (names, options) => ({
  group: names.map((name) => `**/${name}/*`),
  message: 'Data flows one way: see docs/architecture.md.',
  ...options,
});

export default ts.config(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**', 'webview/**', 'wasm/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  { files: ['src/**'], rules: { 'no-restricted-globals': ['error', 'document', 'window'] } },
  {
    files: ['src/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExportNamedDeclaration > VariableDeclaration[kind="let"]',
          message: 'Another chunk would see only its first value: see scripts/build.mjs.',
        },
      ],
    },
  },
  { files: ['src/cli/**'], rules: forbid(vscode, layers(['editor'])) },
  { files: ['src/runtime/**', 'src/index.ts'], rules: forbid(vscode, layers(['editor', 'cli'])) },
  { files: ['webview/**'], ignores: ['webview/toolkit.tsx'], rules: forbid(vscode, toolkit, system) },
  {
    files: ['src/{cohort,tradeoff,learn,policies,analyses}/**', 'src/editor/**', 'webview/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['**/csv/*'], message: 'Read a table through Frame.' }] },
      ],
    },
  },
  Object.entries(PURE_LAYERS).map(([layer, allowed]) => ({
    files: [`src/${layer}/**`],
    rules: {
      ...forbid(vscode, system, layers(LAYERS.filter((name) => name !== layer && !allowed.includes(name)))),
      'no-restricted-globals': ['error', 'document', 'window', 'process', 'fetch'],
    },
  })),
);
