import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const vscode = { group: ['vscode'], message: 'Only src/editor and src/extension.ts know VS Code.' };
const toolkit = { group: ['@vscode/webview-ui-toolkit*'], message: 'Use webview/toolkit.tsx.' };
const system = { group: ['node:*', 'fs', 'fs/*'], message: 'This layer is pure: it has no system access.' };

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
const layers = (names, options) => ({
  group: names.map((name) => `**/${name}/*`),
  message: 'Data flows one way: see docs/architecture.md.',
  ...options,
});

/** Preact takes any object as a child, and would draw a message's texts without its parts. */
const noMessageInJsx = {
  meta: { messages: { unworded: 'Word this Message first, with editorText or textOf.' } },
  create(context) {
    const { getTypeAtLocation, program } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const holdsParts = (type) =>
      type.aliasSymbol?.name === 'Parts' ||
      (type.isUnion() ? type.types : checker.isArrayType(type) ? checker.getTypeArguments(type) : []).some(
        holdsParts,
      );
    return {
      ':matches(JSXElement, JSXFragment) > JSXExpressionContainer > :not(JSXEmptyExpression)'(node) {
        if (holdsParts(getTypeAtLocation(node))) context.report({ node, messageId: 'unworded' });
      },
    };
  },
};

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
    plugins: { local: { rules: { 'no-message-in-jsx': noMessageInJsx } } },
    rules: {
      '@typescript-eslint/no-base-to-string': 'error',
      '@typescript-eslint/restrict-plus-operands': 'error',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allow: [{ from: 'package', package: 'vscode', name: 'Uri' }] },
      ],
      'local/no-message-in-jsx': 'error',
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
  {
    files: ['src/{roles,cohort,tradeoff,models,analyses}/**', 'src/editor/**', 'webview/**'],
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
