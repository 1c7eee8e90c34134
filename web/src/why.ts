// Stepping through a trace, with each pile drawn as cards.
import { card } from "./cards";
import { byId, make, paragraphs } from "./dom";
import type { Pile, Place, Trace } from "./protocol";
import { Stepper } from "./stepper";

function pile({ name, faces, is_top_first }: Pile): HTMLElement {
  const count = make("span", "dim", ` (${faces.length}${is_top_first ? ", top first" : ""})`);
  const cards = make("div", "cards small", ...faces.map(card));
  return make("div", "pile", make("code", "", name), count, cards);
}

export function showTrace({ said, rows }: Trace, point: (place: Place) => void): void {
  const piles = make("div", "felt piles");
  const now = Object.assign(make("p", "unseen"), { role: "status" });
  const items = rows.map(({ kind, line, text, depth }, index) => {
    const item = make("li", kind, kind === "line" ? `${line}  ${text}` : text);
    item.style.paddingLeft = `${0.4 + 0.8 * Math.min(depth, 7)}em`;
    item.onclick = () => stepper.go(index);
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
    point(row);
  });
  const trace = rows.length ? [stepper.controls, now, list, piles] : [];
  byId("why").replaceChildren(...paragraphs(said), ...trace);
  stepper.go(rows.findIndex((row) => row.line));
}
