// One tab for each of the student's files, and one for the given tests.
import { indentLess, indentMore } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { button, byId, make } from "./dom";
import type { Place } from "./protocol";

export const GIVEN = "given tests";

const markLines = StateEffect.define<number[]>();
const marked = Decoration.line({ class: "marked" });
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { effects, changes, newDoc }) {
    const lines: number[] | undefined = effects.find((each) => each.is(markLines))?.value;
    const inside = lines?.filter((line) => line >= 1 && line <= newDoc.lines);
    const ranges = inside?.map((line) => marked.range(newDoc.line(line).from));
    return ranges ? Decoration.set(ranges, true) : before.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** After some text, Tab types spaces. Indenting the line would change what it means. */
function tab(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  if (!empty || !view.state.sliceDoc(view.state.doc.lineAt(head).from, head).trim()) {
    return indentMore(view);
  }
  view.dispatch(view.state.replaceSelection("    "));
  return true;
}

type Tab = { view: EditorView; holder: HTMLElement; label: HTMLElement };

export class Editor {
  readonly tabs = new Map<string, Tab>();
  shown = "";

  constructor(private readonly onShow: () => void) {}

  add(name: string, doc: string, onChange?: (text: string) => void): void {
    const holder = byId("editor").appendChild(make("div", ""));
    const label = byId("files").appendChild(button(name, () => this.show(name)));
    label.style.order = onChange ? "" : "1";
    const extensions = [
      minimalSetup,
      lineNumbers(),
      EditorView.lineWrapping,
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      keymap.of(onChange ? [{ key: "Tab", run: tab, shift: indentLess }] : []),
      marks,
      EditorState.readOnly.of(!onChange),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = transactions.some((t) => t.docChanged && !t.annotation(Transaction.remote));
        if (isTyped) onChange?.(state.doc.toString());
      }),
    ];
    this.tabs.set(name, {
      view: new EditorView({ doc, extensions, parent: holder }),
      holder,
      label,
    });
  }

  remove(name: string): void {
    const { view, holder, label } = this.tabs.get(name) ?? {};
    view?.destroy();
    holder?.remove();
    label?.remove();
    this.tabs.delete(name);
  }

  show(wanted: string): void {
    this.shown = wanted;
    for (const [name, { holder, label }] of this.tabs) {
      holder.hidden = name !== wanted;
      label.ariaPressed = String(name === wanted);
    }
    this.onShow();
  }

  /** Only the part that differs is replaced, so the cursor stays. Ctrl+Z does not undo it. */
  set(name: string, text: string): void {
    const view = this.tabs.get(name)?.view;
    const old = view?.state.doc.toString();
    if (old === undefined || old === text) return;
    const shortest = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shortest && old[from] === text[from]) from++;
    while (from + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    view?.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  mark(places: Place[]): void {
    for (const [name, { view, label }] of this.tabs) {
      const lines = places.filter(({ file }) => file === name).map(({ line }) => line);
      view.dispatch({ effects: markLines.of(lines) });
      label.classList.toggle("has-mark", lines.length > 0);
    }
  }

  /** Scroll to a line. With `enter`, also put the cursor there. */
  reveal({ file, line }: Place, enter = false): void {
    const view = this.tabs.get(file)?.view;
    if (!view || line < 1 || line > view.state.doc.lines) return;
    const anchor = view.state.doc.line(line).to;
    const { top, height } = view.lineBlockAt(anchor);
    const { scrollTop, clientHeight } = view.scrollDOM;
    // Only the editor scrolls: on a phone, the page must stay where it is.
    if (top < scrollTop || top + height > scrollTop + clientHeight) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
    if (enter) {
      view.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.focus();
    }
  }
}
