// Holds the scripts to the oldest browsers in browsers.json.
import { readFileSync } from "node:fs";
import compat from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";

const browsers = JSON.parse(readFileSync(new URL("browsers.json", import.meta.url)));

// The compat plugin misses static methods and the methods of elements, so those are listed here.
const NEW_STATIC_METHODS = [
  { object: "AbortSignal", property: "any" },
  { object: "AbortSignal", property: "timeout" },
  { object: "Response", property: "json" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
];
const NEWER_THAN_PHONES = ["checkVisibility", "randomUUID", "requestSubmit", "showModal", "showPicker", "showPopover"];
const NEWER_THAN_TELEVISIONS = [...NEWER_THAN_PHONES, "getAnimations", "replaceChildren"];

/** The settings for browsers that know the JavaScript of that year, and lack those methods and CSS selectors. */
function limits({ targets, year, methods, selectors }) {
  const message = `Too new for ${targets.join(", ")}.`;
  const usesSelector = `/:(${selectors.join("|")})/`;
  return {
    languageOptions: { ecmaVersion: year },
    plugins: { compat, "es-x": language },
    settings: { browsers: targets, "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      ...withoutFalseAlarms(language.configs[`flat/restrict-to-es${year}`].rules),
      "no-restricted-properties": [
        "error",
        ...NEW_STATIC_METHODS,
        ...methods.map((property) => ({ property, message })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: `Literal[value=${usesSelector}], TemplateElement[value.raw=${usesSelector}]`, message },
        { selector: "CallExpression[callee.property.name='at']", message },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 15 has no lookbehind." },
      ],
    },
  };
}

/** Without types, some rules take an array's `map` for an iterator's, or any field called `at` for the method. */
function withoutFalseAlarms(rules) {
  return Object.fromEntries(Object.entries(rules).filter(([name]) => !/iterator-prototype|prototype-at$/.test(name)));
}

export default [
  {
    files: ["static/**/*.js"],
    linterOptions: { reportUnusedDisableDirectives: "error" },
  },
  {
    files: ["static/**/*.js"],
    ...limits({ targets: browsers.pages, year: 2021, methods: NEWER_THAN_PHONES, selectors: ["has\\(", "modal"] }),
  },
  {
    files: browsers.televisionFiles.filter((name) => name.endsWith(".js")).map((name) => `static/${name}`),
    ...limits({
      targets: browsers.televisions,
      year: 2019,
      methods: NEWER_THAN_TELEVISIONS,
      selectors: ["has\\(", "is\\(", "where\\(", "modal", "focus-visible"],
    }),
  },
  {
    files: ["static/refresh.js"], // it stands in for the others where they cannot run
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
