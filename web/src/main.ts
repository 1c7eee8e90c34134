// Wiring the page together.
import { byId, paragraphs } from "./dom";
import { Editor, GIVEN } from "./editor";
import type { Course, Place, Question, Reply, Verdict } from "./protocol";
import { ask, startPython } from "./python";
import { showLesson, showSteps, showView, viewButtons } from "./reading";
import { Store } from "./store";
import { showFilm } from "./table";
import { showVerdict } from "./verdict";
import { showTrace } from "./why";
import { MOST_BYTES, readZip, saveZip } from "./zip";

const UNKEPT =
  "This browser is not keeping your work: its storage is blocked or full. " +
  "Press Download before you close this tab.";
const REPLACE = "Replace the work on this page? It will be downloaded first, so nothing is lost.";

startPython();
const course: Course = await (await fetch(new URL("course.json", import.meta.url))).json();
const own = Object.keys(course.starters);
const alerts = { storage: "", other: "" };
const store = new Store((isInTrouble) => warn({ storage: isInTrouble ? UNKEPT : "" }));
const editor = new Editor();
let step = Number(store.files.step ?? 1);
// The student's text as it was when the verdict on the screen was given.
let judged = "";
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

function warn(changes: Partial<typeof alerts>): void {
  const textContent = Object.values(Object.assign(alerts, changes)).join(" ").trim();
  if (byId("alert").textContent !== textContent) {
    Object.assign(byId("alert"), { textContent, hidden: !textContent });
  }
}

function textOf(name: string): string {
  return store.files[name] ?? course.starters[name] ?? "";
}

function work(): string {
  return JSON.stringify(own.map(textOf));
}

function showStatus(): void {
  const isStale = judged !== work();
  const busy = judged ? "Running…" : "Starting Python…";
  byId("status").textContent = waiting ? busy : isStale ? "Changed. Press Run." : "";
  byId("coach").classList.toggle("stale", isStale);
  byId("coach").ariaBusy = String(waiting > 0);
}

/** Questions wait their turn, and each is about the files as they are by then. */
function send(question: Question): Promise<Reply | undefined> {
  waiting++;
  showStatus();
  const answered = queue.then(async () => {
    const { probe: _, step: __, ...files } = { ...course.starters, ...store.files };
    const asked = work();
    try {
      const reply = await ask({ ...question, files });
      store.write(reply.records);
      warn({ other: reply.refusal ?? "" });
      if (reply.verdict) show(reply.verdict, asked);
      return reply;
    } catch (error) {
      warn({ other: `The kata failed, not your code. Try again, or reload the page. ${error}` });
    } finally {
      waiting--;
      showStatus();
    }
  });
  queue = answered;
  return answered;
}

/** A line of some given tests is shown in their tab. */
function inEditor({ file, line }: Place): Place {
  const given = course.steps.find((each) => each.given === file);
  if (given) editor.set(GIVEN, given.tests);
  return { file: given ? GIVEN : file, line };
}

function goTo(place: Place, enter: boolean): void {
  const shown = inEditor(place);
  if (![...own, GIVEN].includes(shown.file)) return;
  editor.show(shown.file);
  editor.mark([shown]);
  editor.reveal(shown, enter);
}

function show(verdict: Verdict, asked: string): void {
  if (verdict.step !== step || asked !== judged) {
    byId("hint").replaceChildren();
    byId("verdict").parentElement?.scrollTo(0, 0);
    if (verdict.step !== step) showLesson(course, verdict.step);
    else if (byId("lesson").hidden) showView("lesson");
  }
  [step, judged] = [verdict.step, asked];
  store.write({ step: String(step) });
  showSteps(course, step, verdict.done);
  showVerdict(verdict, (place) => goTo(place, true));
  editor.set(GIVEN, course.steps[step - 1]?.tests ?? "");
  const places = verdict.marks.map(inEditor);
  editor.mark(places);
  if (places[0] && asked === work()) editor.reveal(places[0]);
  for (const each of viewButtons) each.hidden = each.dataset.view === "table" && !verdict.has_game;
}

async function openView(name: string, seed?: number): Promise<void> {
  if (name === "why") {
    const why = (await send({ action: "why" }))?.why;
    if (!why) return;
    showView(name);
    showTrace(why, (place) => goTo(place, false));
  } else if (name === "table") {
    const film = (await send({ action: "film", seed }))?.film;
    if (!film) return;
    showView(name);
    showFilm(film, () => openView(name, (seed ?? 0) + 1));
  } else if (name === "score") {
    const score = (await send({ action: "score" }))?.score;
    if (!score) return;
    byId(name).replaceChildren(...paragraphs(score.said));
  }
  showView(name);
  (byId(name).querySelector<HTMLElement>(".row button") ?? byId(name)).focus();
}

async function download(): Promise<boolean> {
  const zip = (await send({ action: "download" }))?.zip;
  if (zip) saveZip(zip, "my-war.zip");
  return Boolean(zip);
}

async function openZip(file: File): Promise<void> {
  if (file.size > MOST_BYTES) return warn({ other: `${file.name} is larger than 20 MB.` });
  const { opened } =
    (await send({ action: "open", name: file.name, zip: await readZip(file) })) ?? {};
  const hasWork = own.some((name) => textOf(name) !== course.starters[name]);
  if (!opened || (hasWork && !(confirm(REPLACE) && (await download())))) return;
  store.write(opened);
  catchUp();
  await send({ action: "check" });
}

function catchUp(): void {
  store.readAgain();
  for (const name of own) editor.set(name, textOf(name));
}

for (const name of own) {
  editor.add(name, textOf(name), (text) => {
    store.write({ [name]: text });
    showStatus();
  });
}
editor.add(GIVEN, course.steps[step - 1]?.tests ?? "");
editor.show(own[0] ?? GIVEN);
showLesson(course, step);

const picker = byId("zip") as HTMLInputElement;
picker.onchange = async () => {
  if (picker.files?.[0]) await openZip(picker.files[0]);
  picker.value = "";
};
byId("open").onclick = () => picker.click();
byId("download").onclick = download;
byId("run").onclick = () => send({ action: "check" });
byId("ask-why").onclick = () => openView("why");
byId("onward").onclick = async () => {
  await send({ action: "onward" });
  byId("lesson").focus();
};
byId("ask-hint").onclick = async () => {
  byId("hint").replaceChildren(...paragraphs((await send({ action: "hint" }))?.hint ?? []));
  byId("hint").scrollIntoView({ block: "nearest" });
};
for (const each of viewButtons) each.onclick = () => openView(each.dataset.view ?? "");
window.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    event.preventDefault();
    if (waiting < 2) send({ action: "check" });
  }
};
// A tab that was frozen has missed the storage events.
for (const name of ["storage", "focus", "pageshow"]) addEventListener(name, catchUp);
window.onbeforeunload = (event) => {
  if (store.hasUnkeptWork && work() !== JSON.stringify(Object.values(course.starters))) {
    event.preventDefault();
  }
};
send({ action: "check" });
