// Texts by name, kept in this browser. Every tab shows the same ones.
import type { Files } from "./protocol";

// Several courses may share a host. The 1 is the format.
const PREFIX = `war-kata 1 ${new URL(".", location.href).pathname} `;
// A text that we remove leaves this, because one that is simply missing was lost.
const REMOVED = "\0";

export class Store {
  private readonly texts: Files = {};
  private readonly unkept = new Set<string>();

  constructor(private readonly onTrouble: (isInTrouble: boolean) => void) {
    this.readAgain();
    this.write({ probe: String(Date.now()) });
  }

  get all(): Files {
    return Object.fromEntries(Object.entries(this.texts).filter(([, text]) => text !== REMOVED));
  }

  get hasUnkeptWork(): boolean {
    return [...this.unkept].some((name) => name !== "probe");
  }

  write(changes: Record<string, string | null>): void {
    for (const [name, text] of Object.entries(changes)) {
      if ((this.texts[name] ?? REMOVED) === (text ?? REMOVED)) continue;
      this.texts[name] = text ?? REMOVED;
      this.unkept.add(name);
    }
    for (const [name, text] of Object.entries(this.texts)) {
      try {
        // Any page of this host may have cleared the storage.
        if (this.unkept.has(name) || localStorage.getItem(PREFIX + name) === null) {
          localStorage.setItem(PREFIX + name, text);
        }
        this.unkept.delete(name);
      } catch {
        // It stays in this tab, and is tried again with the next change.
        this.unkept.add(name);
      }
    }
    this.onTrouble(this.unkept.size > 0);
  }

  /** Take over what another tab has written, and put back what has been lost. */
  readAgain(): void {
    try {
      for (const [key, text] of Object.entries(localStorage)) {
        const name = key.slice(PREFIX.length);
        if (key.startsWith(PREFIX) && !this.unkept.has(name)) this.texts[name] = text;
      }
    } catch {
      // Storage is blocked. `write` reports that.
    }
    this.write({});
  }
}
