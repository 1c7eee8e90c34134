// Stepping through a trace, with each pile drawn as cards.
import { card } from "./cards";
import { button, byId, make, paragraphs } from "./dom";
import type { Pile, Place, Trace } from "./protocol";
import { Stepper } from "./stepper";

function pile({ name, faces, is_top_first, is_known }: Pile): HTMLElement {
  if (!is_known) {
    const why = " cannot be drawn: the kata cannot tell in which order it keeps its cards.";
    return make("div", "pile", make("code", "", name), why);
  }
  const count = make("span", "dim", ` (${faces.length}${is_top_first ? ", top first" : ""})`);
  const cards = make("div", "cards small", ...faces.map(card));
  return make("div", "pile", make("code", "", name), count, cards);
}

interface Actions {
  point(place: Place): void;
  open(name: string): unknown;
}

/** Begin at the row `start`, or at the first line if that is -1. */
export function showTrace({ said, rows }: Trace, actions: Actions, start: number): void {
  function unfold(index: number): void {
    const opened = [
      ...rows.slice(0, index),
      ...(rows[index]?.folded ?? []),
      ...rows.slice(index + 1),
    ];
    showTrace({ said, rows: opened }, actions, index);
    byId("why").querySelector("input")?.focus();
  }

  const piles = make("div", "felt piles");
  const now = Object.assign(make("p", "unseen"), { role: "status" });
  const items = rows.map(({ kind, line, text, depth, folded, function: name }, index) => {
    const item = make("li", kind, kind === "line" ? `${line}  ${text}` : text);
    item.style.paddingLeft = `${0.4 + 0.8 * Math.min(depth, 7)}em`;
    const open = () => (folded.length ? unfold(index) : actions.open(name));
    if (name || folded.length) item.append(" ", button("Open", open, "link"));
    if (!folded.length) item.onclick = () => stepper.go(index);
    return item;
  });
  const list = make("ol", "trace", ...items);
  const stepper = new Stepper(rows.length, (index) => {
    const [row, item] = [rows[index], items[index]];
    if (!row || !item) return;
    for (const each of items) each.ariaCurrent = String(each === item);
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
    piles.replaceChildren(...row.piles.map(pile));
    now.textContent = item.textContent;
    actions.point(row);
  });
  const trace = rows.length ? [stepper.controls, now, list, piles] : [];
  byId("why").replaceChildren(...paragraphs(said), ...trace);
  stepper.go(start < 0 ? rows.findIndex((row) => row.line) : start);
}
