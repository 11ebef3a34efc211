// CodeMirror, which is fetched when the reader first edits a cell.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { say } from "./say.js";

// The classes that colour the rest of the page's code, in both themes.
const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
]);

export function edit(parent, doc, onChange, onRun) {
  const keys = [{ key: "Shift-Enter", run: () => (onRun(), true) }, indentWithTab];
  const view = new EditorView({
    doc,
    parent,
    extensions: [
      python(),
      history(),
      lineNumbers(),
      bracketMatching(),
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": say("Python code. Escape and then Tab leaves it.") }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  const replace = (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  return { focus: () => view.focus(), replace };
}
