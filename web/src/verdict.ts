// Drawing the verdict and the history. Their words come from Python.
import { button, byId, labelled, make, paragraphs, prose } from "./dom";
import type { Message, Place, Verdict } from "./protocol";

// Colour is never the only signal.
const SIGNS: Record<string, string> = { red: "✗", green: "✓", hint: "?" };

export function showVerdict(verdict: Verdict, goTo: (place: Place) => void): void {
  function finding({ text, code, output, file, line }: Message): HTMLElement {
    const link = button(
      `${file.split("/").pop()}, line ${line}`,
      () => goTo({ file, line }),
      "link",
    );
    const place = line ? [link, make("pre", "", code)] : [];
    return make(
      "div",
      "",
      ...place,
      ...(text ? [prose(text)] : []),
      ...(output ? [make("pre", "", output)] : []),
    );
  }

  byId("verdict").dataset.colour = verdict.colour;
  byId("verdict").classList.toggle("unmet", verdict.is_unmet);
  byId("verdict").replaceChildren(
    make("div", "headlines", ...paragraphs(verdict.headlines)),
    ...verdict.seen.map(finding),
    ...verdict.notes.map((note) => prose(note, "dim")),
    prose(verdict.next, "next"),
  );
  byId("history").replaceChildren(
    ...verdict.history.map(({ event, what }) =>
      labelled(make("li", event in SIGNS ? event : "", SIGNS[event] ?? "!"), `${event}: ${what}`),
    ),
  );
  byId("history").scrollLeft = byId("history").scrollWidth;
}
