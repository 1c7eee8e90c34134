// The list of work that was replaced, and that the page keeps.
import { button, byId, make, when } from "./dom";
import type { Work } from "./work";

export function showSetAside(work: Work, onReplace: (hasRoom: boolean) => void): void {
  const times = work.setAside;
  // Drawing the same list again would take the focus from its buttons.
  if (byId("aside").dataset.times === times.join()) return;
  byId("aside").dataset.times = times.join();
  byId("aside").hidden = times.length === 0;
  const items = times.map((time) => {
    const bringBack = button("Bring back", () => onReplace(work.bringBack(time)));
    const forget = button("Delete", () => {
      if (confirm("Delete that earlier work for good?")) work.forget(time);
      showSetAside(work, onReplace);
      if (!forget.isConnected) byId("open").focus();
    });
    return make("li", "row", `Earlier work, replaced on ${when(time)}`, bringBack, forget);
  });
  byId("aside").replaceChildren(...items);
}
