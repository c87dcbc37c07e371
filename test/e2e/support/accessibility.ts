const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** The page must have been given `axe.source`. */
export async function violationsIn(panel) {
  const { violations } = await panel.evaluate(
    (values) => globalThis.axe.run({ runOnly: { type: 'tag', values }, resultTypes: ['violations'] }),
    WCAG,
  );
  return violations.map(
    ({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
}

export const overflowOf = (panel) =>
  panel.locator('html').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
