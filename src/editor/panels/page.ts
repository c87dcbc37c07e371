import type { View } from './protocol';

/** The page holds none of the user's text: that arrives as messages, and is drawn as text. */
export function pageHtml(view: View, styleSource: string, asset: (name: string) => string): string {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; style-src ${styleSource} 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Fair Audit</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body data-view="${view}"><script nonce="${nonce}" src="${asset('webview.js')}"></script></body>
</html>`;
}
