// The student's files and records, among all that the store keeps.
import type { Files, Reply } from "./protocol";
import type { Store } from "./store";

// What is kept about a file has a name such as "ran: war.py".
const isAFile = (name: string) => name.includes(".") && !name.includes(": ");
// Notes and the like, in base 64. They only wait for the next download.
const OTHER = "other: ";
const ASIDE = "set aside: ";
const isOfTheWork = (name: string) => name.includes(".") || name.startsWith(OTHER);
const RECORD = /^(\.kata\/|steps\/start\.toml$|war-history\.json$)/;
const isTheirs = (name: string) => name.startsWith(OTHER) || (isAFile(name) && !RECORD.test(name));
const DECLARATION = /^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;

/** The editor writes UTF-8, so another coding comment would spoil any letter beyond ASCII. */
function forUtf8(name: string, text: string): string {
  const isAtRisk = name.endsWith(".py") && /\P{ASCII}/u.test(text);
  return isAtRisk && !/coding[:=]\s*utf-?8/i.test(text)
    ? text.replace(DECLARATION, "$1utf-8")
    : text;
}

function prefixed(prefix: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, text]));
}

function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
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

  /** Whether there is anything that the page did not make itself. */
  get isBegun(): boolean {
    const theirs = Object.entries(this.store.all).filter(([name]) => isTheirs(name));
    return theirs.some(([name, text]) => text !== this.starters[name]);
  }

  get forPython(): Files {
    return Object.fromEntries(Object.entries(this.texts).map(([n, t]) => [n, forUtf8(n, t)]));
  }

  /** A file that has not been edited here is as it came, byte for byte. */
  get forAZip(): Record<string, Uint8Array> {
    const files = Object.entries(this.forPython).filter(([n, text]) => text || n in this.own);
    const zip: Record<string, Uint8Array> = {};
    for (const [name, text] of Object.entries(this.store.all)) {
      if (name.startsWith(OTHER)) zip[name.slice(OTHER.length)] = fromBase64(text);
    }
    for (const [name, text] of files) {
      const saved = this.store.all[`bytes: ${name}`];
      zip[name] = saved ? fromBase64(saved) : new TextEncoder().encode(text);
    }
    return zip;
  }

  edit(name: string, text: string): void {
    this.store.write({ [name]: text, [`bytes: ${name}`]: null });
  }

  /** Return a function that stores what a run recorded, unless another tab got there first. */
  beforeARun(): (records: Files) => boolean {
    const [id, before] = [this.id, this.texts];
    return (records) => {
      this.store.readAgain();
      const now = this.texts;
      const isOvertaken = Object.keys(records).some((name) => now[name] !== before[name]);
      if (isOvertaken || this.id !== id) return false;
      for (const [name, text] of Object.entries(records)) {
        if (text !== now[name]) this.edit(name, text);
      }
      return true;
    };
  }

  /** It changes when other work takes the place of this, in any tab. */
  get id(): string {
    return this.store.all.work ?? "";
  }

  /** The copies of work that was replaced, by the time at which it was. */
  get setAside(): string[] {
    const names = Object.keys(this.store.all).filter((name) => name.startsWith(ASIDE));
    return names.map((name) => name.slice(ASIDE.length)).sort();
  }

  /** Return false, and change nothing, if there is no room to keep a copy of the old work. */
  open({ texts, bytes, others }: NonNullable<Reply["opened"]>): boolean {
    return this.replace({ ...texts, ...prefixed("bytes: ", bytes), ...prefixed(OTHER, others) });
  }

  bringBack(time: string): boolean {
    const isBack = this.replace(JSON.parse(this.store.all[ASIDE + time] ?? "{}"));
    if (isBack) this.forget(time);
    return isBack;
  }

  forget(time: string): void {
    this.store.write({ [ASIDE + time]: null });
  }

  private replace(entries: Files): boolean {
    this.store.readAgain();
    const now = String(Date.now());
    const old = Object.entries(this.store.all).filter(([name]) => isOfTheWork(name));
    if (this.isBegun) {
      const wasKeeping = !this.store.hasUnkeptWork;
      this.store.write({ [ASIDE + now]: JSON.stringify(Object.fromEntries(old)) });
      if (wasKeeping && this.store.hasUnkeptWork) {
        this.forget(now);
        return false;
      }
    }
    const removed = Object.fromEntries(old.map(([name]) => [name, null]));
    this.store.write({ ...removed, ...entries, work: now });
    return true;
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
