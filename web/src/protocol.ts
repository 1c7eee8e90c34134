// What the page and kata/browser/session.py say to each other.

export type Files = Record<string, string>;
export type Place = { file: string; line: number };
export type Paragraph = { text: string; style: string };
export type Message = Place & { text: string; code: string; output: string };

export type Verdict = {
  colour: string;
  step: number;
  // Every test passes, but one of our checks does not.
  is_unmet: boolean;
  done: Record<number, boolean>;
  headlines: Paragraph[];
  seen: Message[];
  is_advice: boolean;
  marks: Place[];
  next: string;
  // The label of each button, with the part that it begins, or 0.
  onward: Record<string, number>;
  notes: string[];
  has_game: boolean;
  history: { event: string; what: string }[];
};

// A face is a value and the first letter of a suit, such as "9C".
export type Pile = { name: string; faces: string[]; is_top_first: boolean; is_known: boolean };
// A fold holds the rows that it stands for.
export type TraceRow = Place & {
  depth: number;
  kind: string;
  text: string;
  piles: Pile[];
  folded: TraceRow[];
  // Of a call that is summed up in one row.
  function: string;
};
export type Trace = { said: Paragraph[]; rows: TraceRow[] };
export type Frame = {
  caption: string;
  held: number[];
  laid: string[][];
  taken: number[];
  printed: string;
};
export type Game = { said: string; names: string[]; frames: Frame[]; opens_at: number };

export type Question =
  | { action: "check" | "closer look" | "hint" | "score" }
  | { action: "why"; opened: string[] }
  | { action: "onward"; part: number }
  | { action: "game"; seed?: number }
  | { action: "open"; name: string; zip: string };
// `stopped` says that the last worker was ended at this line. With no seconds, it crashed.
export type Request = Question & { files: Files; stopped?: Place & { seconds: number } };

export type Reply = {
  records: Files;
  refusal?: string;
  verdict?: Verdict;
  hint?: Paragraph[];
  why?: Trace;
  game?: Game;
  score?: { said: Paragraph[] };
  remark?: string;
  // `bytes` holds, in base 64, each file that is not simply its text in UTF-8.
  // `others` holds, in base 64 too, the files that are only kept for the next download.
  opened?: { texts: Files; bytes: Files; others: Files; too_large: string[] };
};

export type FromWorker =
  | { alive: Place }
  | { reply: Reply; isBloated: boolean }
  | { error: string; hasStarted: boolean; isFatal: boolean };

type Step = { title: string; html: string; given: string; tests: string; supplies: string[] };
export type Course = {
  starters: Files;
  steps: Record<number, Step>;
  // It is no step: it is only read.
  lastLesson: { number: number; html: string };
  pages: string;
};
