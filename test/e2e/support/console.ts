const HARMLESS = [
  // Microsoft's signing module is not part of code-server.
  /vsda/,
  // VS Code cancels its own work by throwing.
  /^Canceled\b/,
  // A busy machine misses VS Code's deadline for save listeners, of which we have none.
  /Aborted onWillSaveTextDocument-event/,
  // VS Code's own walkthrough page, which belongs to no extension, is hidden while it loads.
  /^Error: Found unexpected null\s+at assertIsDefined .*&extensionId=&/,
  // VS Code's own Explorer refreshes a folder that it has not drawn, when a file is moved into it.
  /TreeError \[FileExplorer\] Data tree node not found/,
  // VS Code's own Markdown preview loads this module.
  /The `punycode` module is deprecated/,
];

/** A frame of the stack, or the place that logged, is in the installed extension. */
const THROUGH_OUR_CODE = /\/extensions\/[\w-]+\.fair-audit-/;

/** Collects what the window and its webviews throw or log as an error. */
export function watchConsole(page) {
  const errors = [];
  let closing = false;

  function record(text) {
    if (closing && !THROUGH_OUR_CODE.test(text)) return;
    if (!HARMLESS.some((noise) => noise.test(text))) errors.push(text);
  }
  page.on('pageerror', (error) => record(error.stack || error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') record(`${message.text()} (${message.location().url})`);
  });
  page.on('framenavigated', (frame) => {
    if (frame === page.mainFrame()) closing = false;
  });

  return {
    errors,
    /**
     * A closing window shuts its storage and its connection, and then reports each of its own tasks that this cut off,
     * for as long as the next window takes to arrive. Until then only our errors count.
     */
    expectClosing: () => void (closing = true),
  };
}
