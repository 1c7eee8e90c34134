// Wiring the page together.
import { showSetAside } from "./aside";
import { button, byId, paragraphs, prose } from "./dom";
import { Editor, GIVEN } from "./editor";
import { onLeavingWhy, showLesson, showSteps, showView, viewButtons } from "./left_side";
import type { Course, Files, Place, Question, Reply, Verdict } from "./protocol";
import { ask, hasStarted, startPython, stopPython } from "./python";
import { Saving } from "./saving";
import { Store } from "./store";
import { showGame } from "./table";
import { showVerdict } from "./verdict";
import { showTrace } from "./why";
import { Work } from "./work";
import { MOST_BYTES, readZip } from "./zip";

const UNKEPT =
  "This browser is not keeping your work: its storage is blocked or full. " +
  "Press Download before you close this tab.";
const REPLACE = "Replace the work on this page? The page keeps a copy, which you can bring back.";
const NO_ROOM =
  "Nothing was replaced: this browser has no room to keep a copy of your work. " +
  "Delete some earlier work at the top of the page, and try again.";

startPython();
const course: Course = await (await fetch(new URL("course.json", import.meta.url))).json();
const alerts = { storage: "", other: "" };
const store = new Store((isInTrouble) => warn({ storage: isInTrouble ? UNKEPT : "" }));
const work = new Work(store, course.starters);
const saving = new Saving(store, work);
const editor = new Editor(() => {
  store.write({ open: editor.shown });
  showStatus();
});
let step = Number(store.all.step ?? 1);
// The student's files as they were for the verdict on the screen, and for the view beside it.
let [judged, viewed] = ["", ""];
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let isStarted = false;
// The lines that the verdict marks. Why marks others while it is shown.
let marked: Place[] = [];
let stops = 0;
// The work that the editor's tabs were made for.
let editedWork = work.id;

function warn(changes: Partial<typeof alerts>): void {
  const textContent = Object.values(Object.assign(alerts, changes)).join(" ").trim();
  if (byId("alert").textContent !== textContent) {
    Object.assign(byId("alert"), { textContent, hidden: !textContent });
  }
}

function snapshot(): string {
  return JSON.stringify(work.own);
}

function showStatus(): void {
  const isStale = judged !== snapshot();
  const busy = isStarted ? "Running…" : "Starting Python…";
  const idle = judged && isStale ? "Changed. Press Run." : "";
  byId("status").textContent = waiting ? busy : idle;
  byId("stop").hidden = !(waiting && isStarted);
  byId("coach").classList.toggle("stale", isStale);
  byId("coach").ariaBusy = String(waiting > 0);
  byId("outdated").hidden = !byId("lesson").hidden || viewed === snapshot();
  const [text, what] = work.wayBack(editor.shown) ?? [];
  Object.assign(byId("restore"), { hidden: !text, textContent: `Bring back ${what}` });
}

/** Another tab may move on during a run. The answer is then out of date, so ask again. */
async function askUntilCurrent(question: Question): Promise<[Reply, Files]> {
  const [asked, keep] = [work.own, work.beforeARun()];
  const reply = await ask({ ...question, files: work.forPython });
  if (keep(reply.records)) return [reply, asked];
  return askUntilCurrent(question.action === "onward" ? { action: "check" } : question);
}

/** Questions wait their turn, and each is about the files as they are by then. */
function send(question: Question): Promise<Reply | undefined> {
  waiting++;
  showStatus();
  const stopsSoFar = stops;
  const answered = queue.then(async () => {
    try {
      if (stops !== stopsSoFar) return;
      const [reply, asked] = await askUntilCurrent(question);
      catchUp();
      warn({ other: reply.refusal ?? "" });
      // Python may have supplied files.
      const seen = JSON.stringify({ ...work.own, ...asked });
      if (reply.verdict) show(reply.verdict, seen);
      if (reply.verdict && reply.verdict.colour !== "could not run") work.noteThatTheyRan(asked);
      if (reply.why || reply.game || reply.score) viewed = seen;
      return reply;
    } catch (error) {
      warn({ other: (error as Error).message });
    } finally {
      waiting--;
      showStatus();
    }
  });
  queue = answered;
  return answered;
}

/** A closer look comes after the colour, and only if nothing else is waiting. */
async function run(): Promise<void> {
  warn({ other: "" });
  const colour = (await send({ action: "check" }))?.verdict?.colour;
  if (!colour || colour === "could not run" || waiting) return;
  const [keep, seen] = [work.beforeARun(), judged];
  const looked = ask({ action: "closer look", files: work.forPython });
  queue = looked.then(({ records, verdict, remark }) => {
    if (!keep(records)) return;
    if (verdict && seen === snapshot()) show(verdict, seen);
    if (remark) byId("verdict").lastChild?.before(prose(remark, "yellow"));
  }, console.warn);
}

/** A line of some given tests is shown in their tab. */
function inEditor({ file, line }: Place): Place {
  const given = Object.values(course.steps).find((each) => each.given === file);
  if (given) showGiven(given.tests);
  return { file: given ? GIVEN : file, line };
}

function showGiven(tests = ""): void {
  editor.set(GIVEN, tests);
  Object.assign(editor.tabs.get(GIVEN)?.label ?? {}, { hidden: !tests });
  if (!tests && editor.shown === GIVEN) editor.show(Object.keys(work.own)[0] ?? GIVEN);
}

function goTo(place: Place, enter: boolean): void {
  const shown = inEditor(place);
  if (!editor.tabs.has(shown.file)) return;
  editor.show(shown.file);
  editor.mark([shown]);
  editor.reveal(shown, enter);
}

function show(verdict: Verdict, asked: string): void {
  const { supplies = [], tests } = course.steps[verdict.step] ?? {};
  if (verdict.step !== step || asked !== judged) {
    byId("hint").replaceChildren();
    byId("verdict").parentElement?.scrollTo(0, 0);
    if (verdict.step !== step) showLesson(course, verdict.step);
    else if (byId("lesson").hidden) showView("lesson");
  }
  if (verdict.step !== step && supplies[0]) editor.show(supplies[0]);
  [step, judged] = [verdict.step, asked];
  store.write({ step: String(step) });
  showSteps(course, step, verdict.done);
  showVerdict(verdict, (place) => goTo(place, true));
  const onward = Object.entries(verdict.onward);
  byId("onward").replaceChildren(
    ...onward.map(([label, part]) => button(label, () => goOn(part), "primary")),
  );
  showGiven(tests);
  marked = verdict.marks.map(inEditor);
  byId("editor").classList.toggle("advised", verdict.is_advice);
  editor.mark(marked);
  // Advice is an offer, so it does not scroll the editor away from where they are.
  if (marked[0] && !verdict.is_advice && asked === snapshot()) editor.reveal(marked[0]);
  for (const each of viewButtons) each.hidden = each.dataset.view === "table" && !verdict.has_game;
}

async function goOn(part: number): Promise<void> {
  byId("onward").replaceChildren();
  const before = step;
  await send({ action: "onward", part });
  if (step !== before) saving.atANewStep();
  byId("lesson").focus();
}

/** `opened` names the functions whose calls the reader wants to see inside. */
async function openWhy(opened: string[]): Promise<boolean> {
  const why = (await send({ action: "why", opened }))?.why;
  if (!why) return false;
  showView("why");
  const start = why.rows.findIndex((row) => row.text.startsWith(`${opened.at(-1)}(`));
  const actions = {
    point: (place: Place) => goTo(place, false),
    open: (name: string) => openWhy([...opened, name]),
  };
  showTrace(why, actions, start);
  if (opened[0]) byId("why").querySelector("input")?.focus();
  return true;
}

async function openView(name: string, seed?: number): Promise<void> {
  if (name === "why") {
    if (!(await openWhy([]))) return;
  } else if (name === "table") {
    const game = (await send({ action: "game", seed }))?.game;
    if (!game) return;
    showView(name);
    showGame(game, () => openView(name, (seed ?? 0) + 1));
  } else if (name === "score") {
    const score = (await send({ action: "score" }))?.score;
    if (!score) return;
    byId(name).replaceChildren(...paragraphs(score.said));
  }
  showView(name);
  showStatus();
  (byId(name).querySelector<HTMLElement>(".row button") ?? byId(name)).focus();
}

async function openZip(file: File): Promise<void> {
  if (file.size > MOST_BYTES) return warn({ other: `${file.name} is larger than 20 MB.` });
  const { opened } =
    (await send({ action: "open", name: file.name, zip: await readZip(file) })) ?? {};
  if (!opened || (work.isBegun && !confirm(REPLACE))) return;
  if (work.isBegun) await saving.download();
  await afterReplacing(work.open(opened));
  if (opened.too_large[0] && byId("alert").hidden) {
    warn({
      other: `Too large to keep here, and only in your zip: ${opened.too_large.join(", ")}.`,
    });
  }
}

async function afterReplacing(hadRoom: boolean): Promise<void> {
  if (!hadRoom) return warn({ other: NO_ROOM });
  catchUp();
  byId("run").focus();
  await run();
}

/** Make the editor show what the store holds. */
function catchUp(wanted = editor.shown): void {
  store.readAgain();
  const own = work.own;
  // Other work gets new tabs, so that Ctrl+Z cannot mix the old into it.
  const isOtherWork = editedWork !== work.id;
  editedWork = work.id;
  for (const name of editor.tabs.keys()) {
    if (name !== GIVEN && (isOtherWork || !(name in own))) editor.remove(name);
  }
  const missing = Object.keys(own).filter((name) => !editor.tabs.has(name));
  for (const [name, text] of Object.entries(own)) {
    if (!missing.includes(name)) editor.set(name, text);
    else editor.add(name, text, (typed) => edit(name, typed));
  }
  if (missing[0] || !editor.tabs.has(wanted)) {
    editor.show(editor.tabs.has(wanted) ? wanted : (Object.keys(own)[0] ?? GIVEN));
  }
  saving.show();
  showSetAside(work, afterReplacing);
  showStatus();
}

function edit(name: string, text: string): void {
  work.edit(name, text);
  showStatus();
}

hasStarted.then(() => {
  isStarted = true;
  showStatus();
});
// Lines that have been edited since are no longer the verdict's.
onLeavingWhy(() => editor.mark(judged === snapshot() ? marked : []));
editor.add(GIVEN, "");
catchUp(store.all.open);
showGiven(course.steps[step]?.tests);
showLesson(course, step);

const picker = byId("zip") as HTMLInputElement;
picker.onchange = async () => {
  if (picker.files?.[0]) await openZip(picker.files[0]);
  picker.value = "";
};
byId("open").onclick = () => picker.click();
byId("run").onclick = run;
byId("stop").onclick = () => {
  stops++;
  stopPython();
  byId("run").focus();
};
byId("restore").onclick = () => {
  work.edit(editor.shown, work.wayBack(editor.shown)?.[0] ?? "");
  catchUp();
  byId("run").focus();
  run();
};
byId("ask-why").onclick = () => openView("why");
byId("ask-hint").onclick = async () => {
  byId("hint").replaceChildren(...paragraphs((await send({ action: "hint" }))?.hint ?? []));
  byId("hint").scrollIntoView({ block: "nearest" });
};
for (const each of viewButtons) each.onclick = () => openView(each.dataset.view ?? "");
window.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    event.preventDefault();
    if (waiting < 2) run();
  }
};
// A tab that was frozen has missed the storage events.
for (const name of ["storage", "focus", "pageshow"]) addEventListener(name, () => catchUp());
window.onbeforeunload = (event) => {
  store.readAgain();
  if (store.hasUnkeptWork && work.isBegun) event.preventDefault();
};
run();
