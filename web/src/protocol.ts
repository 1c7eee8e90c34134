// What the page and kata/browser/session.py say to each other.

export type Files = Record<string, string>;
export type Place = { file: string; line: number };
export type Paragraph = { text: string; style: string };
export type Finding = Place & { text: string; code: string; output: string };

export type Verdict = {
  colour: string;
  step: number;
  done: boolean[];
  headlines: Paragraph[];
  seen: Finding[];
  marks: Place[];
  next: string;
  onward: string;
  notes: string[];
  has_game: boolean;
  history: { event: string; what: string }[];
};

// A face is a value and the first letter of a suit, such as "9C".
export type Pile = { name: string; faces: string[] };
export type TraceRow = Place & { depth: number; kind: string; text: string; piles: Pile[] };
export type Trace = { said: Paragraph[]; rows: TraceRow[] };
export type Frame = {
  caption: string;
  held: number[];
  laid: string[][];
  taken: number[];
  printed: string;
};
export type Film = { said: string; names: string[]; frames: Frame[]; opens_at: number };

export type Question =
  | { action: "check" | "onward" | "hint" | "why" | "score" | "download" }
  | { action: "film"; seed?: number }
  | { action: "open"; name: string; zip: string };
// `stopped` says that the last worker was ended at this line. With no seconds, it crashed.
export type Request = Question & { files: Files; stopped?: Place & { seconds: number } };

export type Reply = {
  records: Files;
  refusal?: string;
  verdict?: Verdict;
  hint?: Paragraph[];
  why?: Trace;
  film?: Film;
  score?: { said: Paragraph[] };
  zip?: string;
  opened?: Files;
};

export type FromWorker = { alive: Place } | { reply: Reply } | { error: string; isFatal: boolean };

export type Course = {
  starters: Files;
  steps: { title: string; html: string; given: string; tests: string }[];
  pages: string;
};
