// The student's files and records, among all that the store keeps.
import type { Files, Reply } from "./protocol";
import type { Store } from "./store";

// What is kept about a file has a name such as "ran: war.py".
const isAFile = (name: string) => name.includes(".") && !name.includes(": ");
const DECLARATION = /^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;

/** The editor writes UTF-8, so another coding comment would spoil any letter beyond ASCII. */
function forUtf8(name: string, text: string): string {
  const isAtRisk = name.endsWith(".py") && /\P{ASCII}/u.test(text);
  return isAtRisk && !/coding[:=]\s*utf-?8/i.test(text)
    ? text.replace(DECLARATION, "$1utf-8")
    : text;
}

export class Work {
  constructor(
    private readonly store: Store,
    private readonly starters: Files,
  ) {}

  get texts(): Files {
    const stored = Object.entries(this.store.all).filter(([name]) => isAFile(name));
    return { ...this.starters, ...Object.fromEntries(stored.sort()) };
  }

  /** The files that the student edits. */
  get own(): Files {
    const own = Object.entries(this.texts).filter(([name]) => name.endsWith(".py"));
    return Object.fromEntries(own);
  }

  get isBegun(): boolean {
    return Object.entries(this.own).some(([name, text]) => text !== this.starters[name]);
  }

  get forPython(): Files {
    return Object.fromEntries(Object.entries(this.texts).map(([n, t]) => [n, forUtf8(n, t)]));
  }

  /** A file that has not been edited here is as it came, byte for byte. */
  get forAZip(): Record<string, Uint8Array> {
    const files = Object.entries(this.forPython).filter(([n, text]) => text || n in this.own);
    return Object.fromEntries(
      files.map(([name, text]) => {
        const saved = this.store.all[`bytes: ${name}`];
        const asSaved = saved && Uint8Array.from(atob(saved), (letter) => letter.charCodeAt(0));
        return [name, asSaved || new TextEncoder().encode(text)];
      }),
    );
  }

  edit(name: string, text: string): void {
    this.store.write({ [name]: text, [`bytes: ${name}`]: null });
  }

  take(records: Files): void {
    for (const [name, text] of Object.entries(records)) {
      if (text !== this.texts[name]) this.edit(name, text);
    }
  }

  replace({ texts, bytes }: NonNullable<Reply["opened"]>): void {
    const old = Object.keys(this.store.all).filter((name) => name.includes("."));
    const saved = Object.entries(bytes).map(([name, data]) => [`bytes: ${name}`, data]);
    this.store.write({
      ...Object.fromEntries([...old.map((name) => [name, null]), ...saved]),
      ...texts,
    });
  }

  noteThatTheyRan(files: Files): void {
    for (const [name, text] of Object.entries(files)) {
      if (text.trim()) this.store.write({ [`ran: ${name}`]: text });
    }
  }

  /** For a file that has been emptied: the text to offer, and what to call it. */
  wayBack(name: string): [string, string] | undefined {
    const [ran, starter] = [this.store.all[`ran: ${name}`], this.starters[name]];
    if (this.own[name]?.trim() !== "") return;
    if (ran) return [ran, "the last version that ran"];
    if (starter) return [starter, "the starter"];
  }
}
