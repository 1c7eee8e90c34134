// The order and the filters live in the address, so that Back restores them.
const state = new URLSearchParams(location.hash.slice(1));
const form = document.querySelector("form");
const body = document.querySelector("#students tbody");
const headings = [...document.querySelectorAll("#students th")];
const rows = [...body.rows];
const listed = [...document.querySelectorAll("li")];
// These letters are not a plain one with an accent, as far as Unicode knows.
const PLAIN = {"ł": "l", "ø": "o", "ß": "ss", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'", "ʼ": "'"};
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, letter => PLAIN[letter] ?? letter);

function isFound(element) {
  const names = [...element.querySelectorAll("[data-find]")].map(link => link.dataset.find);
  const text = plain([...names, ...[...element.childNodes].map(part => part.textContent)].join(" "));
  return plain(state.get("search") ?? "").split(" ").every(word => text.includes(word));
}

function isWanted(row) {
  const status = state.get("status"), section = state.get("section");
  return isFound(row)
    && (!status || row.dataset.status.split(",").includes(status))
    && (!section || row.dataset.section === section);
}

function draw() {
  listed.forEach(item => item.hidden = !isFound(item));
  rows.forEach(row => row.hidden = !isWanted(row));
  const column = state.get("sort"), heading = headings[column];
  headings.forEach(each => each.removeAttribute("aria-sort"));
  if (heading) {
    const sign = state.get("order") === "descending" ? -1 : 1;
    const text = row => row.cells[column].textContent;
    const {compare} = new Intl.Collator(undefined, {numeric: true});
    const isNumber = heading.classList.contains("number");
    rows.sort((a, b) => sign * (isNumber ? text(a) - text(b) : compare(text(a), text(b))));
    heading.setAttribute("aria-sort", state.get("order"));
  }
  body.replaceChildren(...rows);
  form.querySelector("output").value = `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
}

function change(values) {
  Object.entries(values).forEach(([name, value]) => state.set(name, value));
  history.replaceState(null, "", `#${state}`);
  draw();
}

headings.forEach((heading, sort) => heading.addEventListener("click", () => {
  const isAscending = heading.getAttribute("aria-sort") === "ascending";
  change({sort, order: isAscending ? "descending" : "ascending"});
}));
document.addEventListener("input", ({target}) => change({[target.name]: target.value}));
form.addEventListener("submit", event => event.preventDefault());
document.querySelectorAll("input, select").forEach(field => field.value = state.get(field.name) ?? "");
draw();
