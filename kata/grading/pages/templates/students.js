// The order and the filters are kept with the page's entry in the history, so that Back restores them.
let state = {};
const form = document.querySelector("form");
const body = document.querySelector("#students tbody");
const headings = [...document.querySelectorAll("#students th")];
const rows = [...body.rows];
const listed = [...document.querySelectorAll("li")];
// These letters are not a plain one with an accent, as far as Unicode knows.
const PLAIN = {"ł": "l", "ø": "o", "ß": "ss", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'", "ʼ": "'"};
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, letter => PLAIN[letter] ?? letter);

const wordsIn = text => plain(text).split(/[\s,()]+/).filter(Boolean);

// Each word that is typed has to begin a word of one student's name, id or login, or a part of one.
function isFound(element) {
  const typed = wordsIn(state.search ?? "");
  return !typed.length || [...element.querySelectorAll("[data-find]")].some(({dataset}) => {
    const words = wordsIn(dataset.find).flatMap(word => [word, ...word.split(/[-'_.@]/)]);
    return typed.every(start => words.some(word => word.startsWith(start)));
  });
}

function isWanted(row) {
  const {status, section} = state;
  return isFound(row)
    && (!status || row.dataset.status.split(",").includes(status))
    && (!section || row.dataset.section === section);
}

function draw() {
  document.body.classList.toggle("searching", Boolean(state.search));
  listed.forEach(item => item.hidden = !isFound(item));
  rows.forEach(row => row.hidden = !isWanted(row));
  const column = state.sort, heading = headings[column];
  headings.forEach(each => each.removeAttribute("aria-sort"));
  if (heading) {
    const sign = state.order === "descending" ? -1 : 1;
    const text = row => row.cells[column].textContent;
    const {compare} = new Intl.Collator(undefined, {numeric: true});
    const isNumber = heading.classList.contains("number");
    const order = (a, b) => isNumber ? parseFloat(text(a)) - parseFloat(text(b)) : compare(text(a), text(b));
    // An empty cell, such as a missing mark, comes last either way.
    rows.sort((a, b) => !text(a) - !text(b) || sign * order(a, b) || 0);
    heading.setAttribute("aria-sort", state.order);
  }
  body.replaceChildren(...rows);
  form.querySelector("output").value = `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
}

function change(values) {
  history.replaceState(Object.assign(state, values), "");
  draw();
}

// A link within the page makes an entry with no state, which takes over the present one.
function restore() {
  state = history.state ?? state;
  document.querySelectorAll("input, select").forEach(field => field.value = state[field.name] ?? "");
  change({});
}

headings.forEach((heading, sort) => heading.addEventListener("click", () => {
  const isAscending = heading.getAttribute("aria-sort") === "ascending";
  change({sort, order: isAscending ? "descending" : "ascending"});
}));
document.addEventListener("input", ({target}) => change({[target.name]: target.value}));
form.addEventListener("submit", event => event.preventDefault());
document.querySelectorAll(".row").forEach(row => row.addEventListener("focus", () => getSelection().selectAllChildren(row)));
addEventListener("pageshow", restore);
addEventListener("popstate", restore);
