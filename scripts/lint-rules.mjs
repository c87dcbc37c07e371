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

/** A report can hide a value only if it is a part of its message. */
const noBareValue = {
  meta: {
    messages: { bare: 'This is a value of the table. Put it in quotedValue, categoryName or groupColumn.' },
  },
  create(context) {
    const { getTypeAtLocation, program, esTreeNodeToTSNodeMap } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const anyOf = (type, holds) => !!type && (type.isUnion() ? type.types : [type]).some(holds);
    const isValue = (type) => !!type.getProperty('isCellValue');
    const isParts = (type) => type.aliasSymbol?.name === 'Parts';
    return {
      ':matches(Identifier, MemberExpression, TSNonNullExpression):not(TSNonNullExpression > *)'(node) {
        const { parent } = node;
        if (parent.type === 'MemberExpression' || (parent.key === node && parent.value !== node)) return;
        const own = esTreeNodeToTSNodeMap.get(node);
        if (!ts.isExpression(own) || !anyOf(getTypeAtLocation(node), isValue)) return;
        const isInText = parent.type === 'TemplateLiteral' || parent.operator === '+';
        if (isInText || anyOf(checker.getContextualType(own), isParts))
          context.report({ node, messageId: 'bare' });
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

export default {
  rules: {
    'no-message-in-jsx': noMessageInJsx,
    'no-bare-value': noBareValue,
    'no-import-cycle': noImportCycle,
  },
};
