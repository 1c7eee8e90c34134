// The student's files and records, kept in this browser. Every tab shows the same ones.
import type { Files } from "./protocol";

// Several courses may share a host. The 1 is the format.
const PREFIX = `war-kata 1 ${new URL(".", location.href).pathname} `;

export class Store {
  readonly files: Files = {};
  private readonly unkept = new Set<string>();

  constructor(private readonly onTrouble: (isInTrouble: boolean) => void) {
    this.readAgain();
    this.write({ probe: String(Date.now()) });
  }

  get hasUnkeptWork(): boolean {
    return [...this.unkept].some((name) => name !== "probe");
  }

  write(changes: Files): void {
    for (const [name, text] of Object.entries(changes)) {
      if (this.files[name] !== text) this.unkept.add(name);
      this.files[name] = text;
    }
    for (const name of this.unkept) {
      try {
        localStorage.setItem(PREFIX + name, this.files[name] ?? "");
        this.unkept.delete(name);
      } catch {
        // It stays in this tab, and is tried again with the next change.
      }
    }
    this.onTrouble(this.unkept.size > 0);
  }

  /** Take over what another tab has written. */
  readAgain(): void {
    try {
      for (const [key, text] of Object.entries(localStorage)) {
        const name = key.slice(PREFIX.length);
        if (key.startsWith(PREFIX) && !this.unkept.has(name)) this.files[name] = text;
      }
    } catch {
      // Storage is blocked. `write` reports that.
    }
  }
}
