// The keys, and sending forms without losing one's place. The server draws everything.
const one = (selector, within = document) => within?.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const FIELDS = "input:not([type=checkbox], [type=file]), textarea, select";
const NO_SERVER = "Not saved. The page has lost kata mark. Start it again, and open its new address.";

// The line that the marker is at, and the keys that they pressed while the server was busy.
let chosen = null;
let isBusy = false;
const waiting = [];

const warn = textContent => Object.assign(one("#said"), {textContent, className: "refused"});
const lines = () => all("tr[data-line]");
const fileOf = row => row.closest("table").dataset.file;

function choose(row, scrolls = true) {
  chosen?.classList.remove("chosen");
  chosen = row ?? null;
  chosen?.classList.add("chosen");
  if (scrolls) chosen?.scrollIntoView({block: "nearest"});
  const place = {file: chosen ? fileOf(chosen) : "", line: chosen?.dataset.line ?? ""};
  for (const field of all("[data-chosen]")) field.value = place[field.name];
  if (one("#where")) one("#where").textContent = chosen ? `on line ${place.line}` : "on the whole";
  if (one("#code")) one("#code").value = chosen ? one("code", chosen).textContent : "";
}

function move(step, among = "tr") {
  const rows = step > 0 ? lines() : lines().reverse();
  const next = rows.slice(rows.indexOf(chosen) + 1).find(row => row.matches(among));
  if (next) choose(next);
}

function goToLine(number) {
  choose(one(`[data-line="${Number(number)}"]`, chosen?.closest("table") ?? document) ?? chosen);
  one("#go").value = "";
  leaveTheField();
}

function otherFile() {
  const tables = all("table.source");
  const index = Math.max(tables.indexOf(chosen?.closest("table")), 0);
  const first = one("tr", tables[(index + 1) % tables.length]);
  first?.scrollIntoView({block: "start"});
  choose(first);
}

function takeAdvice() {
  const best = all(".take").sort((a, b) => a.dataset.rank - b.dataset.rank)[0];
  const button = (chosen && one(".take", chosen)) ?? best;
  if (!button) return warn("There is no more advice on this work.");
  choose(button.closest("tr"));
  button.click();
}

function edit({dataset}) {
  for (const name of ["wording", "text", "deduction", "part"]) {
    if (one(`#${name}`) && dataset[name]) one(`#${name}`).value = dataset[name];
  }
  one("#text-label").textContent = `Change the comment, for the ${dataset.uses} who have it`;
  one("#keep").checked = Boolean(dataset.kept);
  one("#text").focus();
}

function leaveTheField() {
  if (one("#wording")?.value) {
    one("#comment").reset();
    one("#wording").value = "";
    one("#text-label").textContent = "A new comment";
  }
  document.activeElement.blur();
  one("#work")?.focus({preventScroll: true});
}

// Of the comments at the chosen line, or on the whole.
const latest = button => all(`${chosen ? ".chosen" : "#work >"} .comment ${button}`).at(-1);

const COMMANDS = {
  j: () => move(1), ArrowDown: () => move(1), J: () => move(1, ".noted"),
  k: () => move(-1), ArrowUp: () => move(-1), K: () => move(-1, ".noted"),
  o: otherFile,
  a: takeAdvice,
  b: () => one(".answers button:enabled")?.focus(),
  r: () => latest(".edit")?.click(),
  x: () => latest(".remove")?.click(),
  w: () => { choose(null); one("#text").focus(); },
  Escape: () => choose(null),
};

// Return whether the key was one of ours.
function press(key, isShifted) {
  const field = document.activeElement.closest(FIELDS);
  if (field && key === "Escape") leaveTheField();
  else if (field?.id === "go" && key === "Enter") goToLine(field.value);
  else if (field?.matches("input, textarea") && key === "Enter" && !isShifted) {
    field.form.requestSubmit(one("button", field.form));
  } else if (field) return false;
  else if (one("#work") && Object.hasOwn(COMMANDS, key)) COMMANDS[key]();
  else {
    const target = all("[data-key]").find(each => each.dataset.key === key);
    if (!target && /^\d$/.test(key)) warn(`This page has no saved comment ${key}.`);
    if (!target) return false;
    if (target.matches(FIELDS)) target.focus();
    else target.click();
    if (target.matches("input")) target.select();
  }
  return true;
}

// A quick typist must not lose a key, nor have a mark's digits taken for commands.
function catchUp() {
  while (waiting.length && !isBusy) {
    const {key, shiftKey} = waiting.shift();
    const field = document.activeElement;
    if (!press(key, shiftKey) && key.length === 1 && field.setRangeText) {
      field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
    }
  }
}

// Return whether the server did what was asked.
async function load(address, body) {
  isBusy = true;
  one("#said").textContent = body ? "Saving…" : "Loading…";
  document.body.ariaBusy = "true";
  let isDone = false;
  try {
    const response = await fetch(address, body && {method: "POST", body});
    draw(new DOMParser().parseFromString(await response.text(), "text/html"), Boolean(body));
    isDone = response.ok;
  } catch {
    warn(NO_SERVER);
  }
  // Keys that were meant to follow a save must not follow a refusal.
  if (!isDone) waiting.length = 0;
  isBusy = false;
  document.body.ariaBusy = "false";
  return isDone;
}

function draw(page, isAfterAForm) {
  const [main, said] = [one("main", page), one("#said", page)];
  if (!main) throw new Error("It is no page of ours.");
  const {address} = main.dataset, isElsewhere = address !== one("main").dataset.address;
  if (isElsewhere && address !== location.pathname) history.pushState(null, "", address);
  const keepsThePlace = isAfterAForm && !isElsewhere;
  const index = keepsThePlace ? lines().indexOf(chosen) : -1;
  const scrolled = ["html", "#work", "aside"].map(each => [each, one(each)?.scrollTop ?? 0]);
  one("main").replaceWith(main);
  one("#said").replaceChildren(...said.childNodes);
  one("#said").className = said.className;
  document.title = page.title;
  for (const [each, top] of scrolled) one(each)?.scrollTo(0, keepsThePlace ? top : 0);
  arrive(lines()[index]);
}

function arrive(row) {
  choose(row ?? one(".refused-line"), !row);
  one("#work")?.focus({preventScroll: true});
}

// Words that were typed, and not sent or not saved, stay in their fields.
function typedIn(fields) {
  const typed = fields.filter(each => each.id && each.value !== each.defaultValue);
  return typed.map(({id, value}) => [id, value]);
}

document.addEventListener("submit", async event => {
  event.preventDefault();
  if (isBusy) return;
  const form = event.target, body = new FormData(form, event.submitter);
  body.set("saved", body.get("export")?.lastModified ?? 0);
  const fields = all("input:not([type=checkbox], [type=hidden], [type=file]), #text, #wording");
  const unsent = typedIn(fields.filter(each => each.form !== form));
  const sent = typedIn([...form.elements].filter(each => each.matches("input, textarea") && each.type !== "file"));
  const editing = one("#wording")?.value;
  const before = location.pathname;
  const isDone = await load(before, body);
  if (location.pathname !== before) return catchUp();
  for (const [id, value] of isDone ? unsent : [...unsent, ...sent]) {
    if (one(`#${id}`)) one(`#${id}`).value = value;
  }
  if (editing && one("#text")?.value) one("#wording").value = editing;
  const refused = !isDone && sent[0] && one(`#${sent[0][0]}`);
  if (refused) refused.focus();
  if (refused && refused.matches("input")) refused.select();
  catchUp();
});

document.addEventListener("click", async event => {
  const {target} = event;
  const link = target.closest("a[href^='/']:not([download], [target])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (isBusy || !mayLeave()) return;
    await load(link.href);
    catchUp();
  } else if (target.closest(".edit")) edit(target.closest(".edit"));
  else if (target.closest("tr[data-line]")) choose(target.closest("tr[data-line]"), false);
});

function mayLeave() {
  const unsaved = all("#text, [id^=mark-], #amount").find(each => each.value !== each.defaultValue);
  if (!unsaved) return true;
  waiting.length = 0;
  unsaved.focus();
  warn("That is not saved yet. Press Enter to save it, or clear it.");
  return false;
}

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (isBusy) waiting.push(event);
  if (isBusy || press(event.key, event.shiftKey)) event.preventDefault();
});
addEventListener("popstate", () => location.hash || load(location.href));
arrive();
