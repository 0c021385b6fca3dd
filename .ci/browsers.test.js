// Shows that the checks of the oldest browsers can fail. Run it from the checkout's top: node --test .ci/browsers.test.js
import assert from "node:assert";
import test from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({ overrideConfigFile: ".ci/eslint.config.js" });

const TOO_NEW = {
  "static/desk/entry.js": [
    "AbortSignal.timeout(5);",
    "[].at(-1);",
    "structuredClone({});",
    "box.showModal();",
    'box.matches("p:has(b)");',
  ],
  "static/live.js": ["box?.focus();", "let a = b ?? c;", "box.replaceChildren();", 'name.replaceAll("a", "b");'],
  "static/refresh.js": ["let a;"],
  "static/desk/desk.css": [
    "@media (width < 30rem) { a { color: red } }",
    "@container (min-width: 3em) { a { color: red } }",
    "a:has(b) { color: red }",
    "a { text-decoration: underline dotted }",
    'a { content: "a" / "b" }',
  ],
  "static/public/lobby.css": [
    ":is(a, b) { color: red }",
    "a { display: flex; gap: 1em }",
    "a { inset: 0 }",
    "a { width: min(1em, 2vw) }",
  ],
};
const FINE = {
  "static/desk/entry.js": "box?.focus();",
  "static/desk/desk.css": ":is(a, b) { display: flex; gap: 1em }",
};

async function isRefused(file, code) {
  if (file.endsWith(".css")) {
    const found = await stylelint.lint({ code, codeFilename: file, configFile: ".ci/stylelint.config.js" });
    return found.errored;
  }
  const [found] = await eslint.lintText(code, { filePath: file });
  return found.errorCount > 0;
}

for (const [file, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples) {
    test(`${file} may not hold ${code}`, async () => assert.ok(await isRefused(file, code)));
  }
}
for (const [file, code] of Object.entries(FINE)) {
  test(`${file} may hold ${code}`, async () => assert.ok(!(await isRefused(file, code))));
}
