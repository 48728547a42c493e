import { css } from "@codemirror/lang-css";
import { html } from "@codemirror/lang-html";
import { javascript } from "@codemirror/lang-javascript";
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const GRAMMARS: [RegExp, () => Extension][] = [
  [/\.(x?html?|svg|xml)$/i, () => html({ selfClosingTags: true })],
  [/\.css$/i, css],
  [/\.([cm]?jsx?|json)$/i, () => javascript({ jsx: true })],
  [/\.ts$/i, () => javascript({ typescript: true })],
  [/\.tsx$/i, () => javascript({ jsx: true, typescript: true })],
  [/\.(md|markdown)$/i, () => markdown({ base: markdownLanguage })],
];

const STYLE = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], class: "t-keyword" },
  { tag: [tags.string, tags.regexp, tags.monospace], class: "t-string" },
  { tag: [tags.comment, tags.meta, tags.angleBracket, tags.operator], class: "t-comment" },
  { tag: [tags.literal, tags.atom, tags.unit], class: "t-number" },
  { tag: [tags.function(tags.variableName), tags.attributeName], class: "t-function" },
  { tag: [tags.typeName, tags.className], class: "t-type" },
  { tag: [tags.propertyName, tags.link, tags.url], class: "t-property" },
  { tag: tags.heading, class: "t-heading" },
  { tag: tags.strong, class: "t-strong" },
]);

export function highlightingFor(path: string): Extension {
  return [GRAMMARS.find(([ending]) => ending.test(path))?.[1]() ?? [], syntaxHighlighting(STYLE)];
}
