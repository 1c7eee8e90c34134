// The order and the filters live in the address, so that Back restores them.
const state = new URLSearchParams(location.hash.slice(1));
const form = document.querySelector("form");
const body = document.querySelector("#students tbody");
const headings = [...document.querySelectorAll("#students th")];
const rows = [...body.rows];
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function isWanted(row) {
  const text = plain([row.dataset.name, ...[...row.cells].map(cell => cell.textContent)].join(" "));
  const status = state.get("status"), section = state.get("section");
  return plain(state.get("search") ?? "").split(" ").every(word => text.includes(word))
    && (!status || row.dataset.status.split(",").includes(status))
    && (!section || row.dataset.section === section);
}

function draw() {
  const shown = rows.filter(isWanted);
  const column = state.get("sort"), heading = headings[column];
  headings.forEach(each => each.removeAttribute("aria-sort"));
  if (heading) {
    const sign = state.get("order") === "descending" ? -1 : 1;
    const text = row => row.cells[column].textContent;
    const {compare} = new Intl.Collator(undefined, {numeric: true});
    const isNumber = heading.classList.contains("number");
    shown.sort((a, b) => sign * (isNumber ? text(a) - text(b) : compare(text(a), text(b))));
    heading.setAttribute("aria-sort", state.get("order"));
  }
  body.replaceChildren(...shown);
  form.querySelector("output").value = `${shown.length} of ${rows.length} shown`;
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
form.addEventListener("input", ({target}) => change({[target.name]: target.value}));
form.addEventListener("submit", event => event.preventDefault());
form.querySelectorAll("[name]").forEach(field => field.value = state.get(field.name) ?? "");
draw();
