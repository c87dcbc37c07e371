import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';
import local from './scripts/lint-rules.mjs';

const vscode = { group: ['vscode'], message: 'Only src/editor and src/extension.ts know VS Code.' };
const toolkit = { group: ['@vscode/webview-ui-toolkit*'], message: 'Use webview/toolkit.tsx.' };
const system = {
  group: ['node:*', '!node:zlib', 'fs', 'fs/*'],
  message: 'This layer is pure: it has no system access.',
};
const csv = { group: ['**/csv/*'], message: 'Read a table through Frame.' };
const names = {
  group: ['**/roles/names', '**/roles/word-lists'],
  message: 'Only src/roles reads a column’s name.',
};
const frame = {
  group: ['**/table/frame', '**/table/columns', '**/roles/declared', '**/roles/resolve', '**/cohort/read'],
  message: 'An analysis reads a Cohort, and never the table.',
};

/** Diagnostics, copies and queries, what makes a column of a library's model, and what hands every other analysis its cohort. */
const SEE_THE_TABLE = [
  'src/analyses/{lint,columns}/**',
  'src/analyses/rare.ts',
  'src/analyses/{privatize,predict}/**',
  'src/analyses/{copy,minimize/write,minimize/model/write}.ts',
  'src/analyses/sql/**',
  'src/analyses/analysis.ts',
  'src/models/imported/{inputs,matching,predictor,scoring}.ts',
  'src/models/own-predictor.ts',
];

/** Each pure layer, and the layers that it may import besides itself. Data flows down this list. */
const PURE_LAYERS = {
  common: [],
  table: ['common'],
  stats: ['common'],
  render: ['common'],
  options: ['common', 'table', 'stats'],
  roles: ['common', 'table', 'stats', 'options'],
  cohort: ['common', 'table', 'stats', 'options', 'roles'],
  models: ['common', 'table', 'stats', 'options', 'roles', 'cohort'],
  tradeoff: ['common', 'table', 'stats', 'cohort', 'models'],
  analyses: ['common', 'table', 'stats', 'render', 'options', 'roles', 'cohort', 'models', 'tradeoff'],
};

const LAYERS = [...Object.keys(PURE_LAYERS), 'runtime', 'editor', 'cli'];

const forbid = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });
const restrict = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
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
  {
    // A Message may be an array of parts, which would become "[object Object]".
    files: ['{src,webview}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { local },
    rules: {
      '@typescript-eslint/no-base-to-string': 'error',
      '@typescript-eslint/restrict-plus-operands': 'error',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allow: [{ from: 'package', package: 'vscode', name: 'Uri' }] },
      ],
      'local/no-message-in-jsx': 'error',
      'local/no-bare-value': 'error',
      'local/no-import-cycle': 'error',
    },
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
  { files: ['src/roles/**'], rules: restrict(csv) },
  { files: ['src/{cohort,analyses,editor}/**', 'webview/**'], rules: restrict(csv, names) },
  {
    files: ['src/{analyses,models,tradeoff}/**'],
    ignores: SEE_THE_TABLE,
    rules: {
      ...restrict(csv, names, frame, {
        group: ['**/analysis'],
        importNames: ['Context', 'tableJob'],
        message: frame.message,
      }),
      'no-restricted-properties': ['error', { property: 'frame', message: frame.message }],
    },
  },
  Object.entries(PURE_LAYERS).map(([layer, allowed]) => ({
    files: [`src/${layer}/**`],
    rules: {
      ...forbid(vscode, system, layers(LAYERS.filter((name) => name !== layer && !allowed.includes(name)))),
      'no-restricted-globals': ['error', 'document', 'window', 'process', 'fetch'],
    },
  })),
  { files: ['src/common/parallel.ts'], rules: forbid(vscode, layers(LAYERS.slice(1))) },
  {
    // Every layer may import it. It runs in users' own forms, and must send nothing from them.
    files: ['src/collect/**'],
    rules: {
      ...forbid({ regex: '^(?!\\./[\\w-]+$)', message: 'src/collect imports nothing outside itself.' }),
      'no-restricted-globals': [
        'error',
        ...Object.keys({ ...globals.browser, ...globals.node }).filter((name) => name !== 'crypto'),
        'globalThis',
      ],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
