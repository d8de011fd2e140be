// The look and languages that the editor and the diff share.
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { spokenTexts } from "@/locales/language";
import { styleNonce } from "../nonce";

const LANGUAGES = { yaml, json, javascript, text: (): Extension => [] };
export type CodeLanguage = keyof typeof LANGUAGES;

const color = (role: string) => `var(--color-${role})`;
const tint = (role: string) => `color-mix(in srgb, ${color(role)} 18%, transparent)`;

const highlighting = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: color("accent-ink") },
  { tag: tags.string, color: color("success") },
  { tag: [tags.number, tags.bool, tags.null], color: color("warning") },
  { tag: tags.keyword, color: color("ai") },
  { tag: [tags.comment, tags.punctuation], color: color("faint") },
]);

const theme = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit", minHeight: "inherit", fontSize: "12px" },
  "&.cm-focused": { outline: `1px solid ${color("accent")}`, outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px", flexGrow: "1" },
  ".cm-content": { padding: "8px 0", caretColor: color("ink") },
  ".cm-line": { padding: "0 8px" },
  ".cm-placeholder": { color: color("faint") },
  ".cm-gutters": { background: "none", border: "none", color: color("faint") },
  ".cm-tooltip, .cm-panels": { background: color("raised"), color: color("ink"), borderColor: color("line-strong") },
  ".cm-textfield, .cm-button": { background: color("surface"), border: `1px solid ${color("line-strong")}` },
  ".cm-lintRange": { backgroundImage: "none", textDecoration: `underline wavy ${color("danger")}` },
  ".cm-lintRange-warning": { textDecorationColor: color("warning") },
  ".cm-searchMatch": { background: color("mark") },
  "&.cm-merge-b .cm-changedLine": { background: color("success-soft") },
  "&.cm-merge-b .cm-changedText": { background: tint("success") },
  // The colours of the syntax are too weak on a tint.
  ".cm-changedText, .cm-changedText *, .cm-deletedText, .cm-deletedText *": { color: color("ink") },
  ".cm-deletedChunk": { background: color("danger-soft"), padding: "0 8px" },
  "&.cm-merge-b .cm-deletedChunk .cm-deletedText": { background: tint("danger") },
  // Its own marks are in none of the fonts.
  ".cm-collapsedLines:before, .cm-collapsedLines:after": { content: "none" },
  ".cm-collapsedLines": { background: color("sunken"), color: color("faint") },
});

export function codeSetup(language: CodeLanguage, label: string): Extension {
  return [
    LANGUAGES[language](),
    language === "text" ? [] : lineNumbers(),
    syntaxHighlighting(highlighting),
    theme,
    EditorState.phrases.of(spokenTexts()?.editor ?? {}),
    EditorView.lineWrapping,
    EditorView.cspNonce.of(styleNonce),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
