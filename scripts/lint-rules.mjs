import { relative } from 'node:path';
import ts from 'typescript';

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

/** Unlike the usual rules of this name, it follows imports of types, and dynamic ones, too. */
const noImportCycle = {
  meta: { messages: { cycle: 'This import leads back here: {{ way }}.' } },
  create(context) {
    const { program, esTreeNodeToTSNodeMap } = context.sourceCode.parserServices;
    const resolved = (specifier, from) =>
      specifier.startsWith('.')
        ? program.getSourceFile(
            ts.resolveModuleName(specifier, from.fileName, program.getCompilerOptions(), ts.sys)
              .resolvedModule?.resolvedFileName ?? '',
          )
        : undefined;
    const own = esTreeNodeToTSNodeMap.get(context.sourceCode.ast);
    const seen = new Set();
    function wayBack(file) {
      if (file === own) return [];
      if (!file || seen.has(file)) return undefined;
      seen.add(file);
      if (!importsOf.has(file))
        importsOf.set(
          file,
          ts.preProcessFile(file.text).importedFiles.map(({ fileName }) => resolved(fileName, file)),
        );
      const rest = importsOf.get(file).map(wayBack).find(Boolean);
      return rest && [relative(context.cwd, file.fileName), ...rest];
    }
    return {
      ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration) > Literal.source'(
        node,
      ) {
        const way = wayBack(resolved(node.value, own));
        if (way) context.report({ node, messageId: 'cycle', data: { way: way.join(', ') } });
      },
    };
  },
};
const importsOf = new WeakMap();

export default { rules: { 'no-message-in-jsx': noMessageInJsx, 'no-import-cycle': noImportCycle } };
