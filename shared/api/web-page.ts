import { HOVER_SCRIPT } from "../report/hover-script";
import { scriptSource } from "../report/script-source";
import { STYLE_SHEET } from "../report/style-sheet";
import { pageScript } from "./page/script.generated";

const STYLE = `
[hidden], #problem:empty { display: none !important; }
#problem { position: sticky; top: .5rem; z-index: 3; white-space: pre-wrap; }
#estimate { white-space: pre-wrap; margin-top: .6rem; }
h2 { margin-bottom: .6rem; }
label { display: block; margin-bottom: .8rem; font-size: .88rem; color: var(--faint); }
label > * { display: block; max-width: 100%; margin-top: .2rem; color: var(--ink); font: inherit; }
textarea { width: 100%; font: .8rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
button { padding: .25rem .8rem; font: inherit; border: 1px solid #aab2be; border-radius: 6px;
  background: #fff; cursor: pointer; }
#start { color: #fff; background: rgb(var(--lead-rgb)); border-color: transparent; }
.tone { color: var(--tone); font-weight: 600; }
dialog { margin: auto; width: 96vw; height: 94vh; max-width: none; max-height: none; border: 0;
  border-radius: 8px; }
dialog form { height: 2.5rem; display: flex; gap: 1rem; justify-content: end; align-items: baseline; }
iframe { display: block; width: 100%; height: calc(100% - 2.5rem); border: 1px solid var(--rule); }
`;

const BODY = `
<h1>evoquant</h1>
<p id="problem" class="warnings" role="alert"></p>
<form id="sign-in">
  <label>Token, from <code style="display: inline">evoquant token</code> or
    <code style="display: inline">evoquant serve</code>
    <input id="token" type="password" size="50" autocomplete="off" required></label>
  <button>Sign in</button>
</form>
<main id="app" hidden>
  <h2>New run</h2>
  <div class="panels">
    <figure class="third">
      <label>Prices: one file, or a file for each symbol <input id="prices" type="file" multiple></label>
      <label>News, if the study uses it <input id="news" type="file"></label>
      <label>Example spec <select id="example"></select></label>
      <button id="ask">Estimate</button> <button id="start">Start</button>
      <p id="estimate" aria-live="polite"></p>
    </figure>
    <figure class="half">
      <label>Spec <textarea id="spec" rows="13" spellcheck="false"></textarea></label>
    </figure>
  </div>
  <div id="watch"></div>
  <h2>Runs</h2>
  <figure><div id="runs"></div><button id="older" data-act="Older" hidden>Older runs</button></figure>
  <h2>Comparison</h2>
  <div id="comparison" class="panels"></div>
  <h2>Hall of fame</h2>
  <div id="fame" class="panels"></div>
</main>
<dialog id="viewer">
  <form method="dialog"><a id="save">Save</a><button>Close</button></form>
  <iframe id="report" title="Report" sandbox="allow-scripts"></iframe>
</dialog>`;

/** The one route that needs no token. It holds no data: its script asks the API for that. */
export function webPage(): Response {
  const policy = [
    "default-src 'none'",
    // A report's frame inherits this policy, so the report's own script is listed too.
    `script-src ${scriptSource(pageScript)} ${scriptSource(HOVER_SCRIPT)}`,
    "style-src 'unsafe-inline'",
    "connect-src 'self' https://*.amazonaws.com",
    "frame-src blob:",
    "frame-ancestors 'none'",
  ];
  const html = `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>evoquant</title>
  <style>${STYLE_SHEET}${STYLE}</style>
</head>
<body>${BODY}<script>${pageScript}</script></body>
</html>`;
  const type = "text/html; charset=utf-8";
  return new Response(html, {
    headers: { "content-type": type, "content-security-policy": policy.join("; ") },
  });
}
