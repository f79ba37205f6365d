document.addEventListener("click", async (event) => {
  const button = event.target.closest(".offer button");
  if (!button) return;
  const rule = button.closest(".offer").querySelector("pre");
  // Where the browser withholds the clipboard, the rule is left selected.
  getSelection().selectAllChildren(rule);
  try {
    await navigator.clipboard.writeText(`${rule.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

// A link to a rejected table opens it.
function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
}
addEventListener("hashchange", openTarget);
openTarget();

// How much of a frame its header and its labels cover. Either scrolls away if it would leave too little.
function fit(frame) {
  const head = frame.querySelector(".head")?.offsetHeight ?? 0;
  const gutter = frame.querySelector(".gutter")?.offsetWidth ?? 0;
  const widths = [...frame.querySelectorAll(".label, .result th:first-child")].map((label) => label.offsetWidth);
  const labels = gutter + Math.max(0, ...widths);
  frame.style.setProperty("--labels", `${labels}px`);
  return {
    top: frame.classList.toggle("tall-head", head > 0.6 * frame.clientHeight) ? 0 : head,
    left: frame.classList.toggle("wide-labels", labels > 0.7 * frame.clientWidth) ? 0 : labels,
  };
}
document.addEventListener("scroll", ({ target }) => target.matches?.("div.frame") && fit(target), true);

// Only the frame scrolls, so that the page stays still under the pointer.
function reveal(cell) {
  const frame = cell.closest(".frame");
  const covered = fit(frame);
  const view = frame.getBoundingClientRect();
  const box = cell.getBoundingClientRect();
  const shift = (before, beyond) => Math.min(before, Math.max(0, beyond));
  const isPinned = (element) => getComputedStyle(element).position === "sticky";
  if (!isPinned(cell.closest("tbody"))) {
    frame.scrollTop += shift(box.top - view.top - covered.top, box.bottom - view.top - frame.clientHeight);
  }
  if (!isPinned(cell)) {
    frame.scrollLeft += shift(box.left - view.left - covered.left, box.right - view.left - frame.clientWidth);
  }
}

// A value lights up the cell that it came from, and a cell the values that it gave.
let current = null;
let lit = [];
function light(cell) {
  if (cell === current) return;
  const table = cell.closest("article, .rejected");
  const status = table.querySelector(".source");
  if (!status) return;
  const { at } = cell.dataset;
  const isValue = cell.closest(".result") !== null;
  const others = at ? [...table.querySelectorAll(`${isValue ? ".grid" : ".result"} [data-at="${at}"]`)] : [];
  for (const one of lit) one.classList.remove("lit");
  [current, lit] = [cell, [cell, ...others]];
  for (const one of lit) one.classList.add("lit");
  if (others.length) reveal(others[0]);
  if (!isValue) return;
  const [row, column] = at?.split(",") ?? [];
  status.textContent = at ? `This value is from row ${row}, column ${column}.` : "No single cell holds this value.";
}
for (const type of ["mousemove", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const cell = target.closest?.(".result td, .grid [data-at]");
    if (cell) light(cell);
  });
}

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
document.addEventListener("keydown", (event) => {
  const body = event.target.querySelector(":scope > .result > tbody");
  const move = MOVES[event.key];
  if (!body || !move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const [row, column] = body.contains(current)
    ? [current.parentElement.sectionRowIndex + move[0], current.cellIndex + move[1]]
    : [0, 0];
  const cell = body.rows[row]?.cells[column];
  if (!cell) return;
  event.preventDefault();
  light(cell);
  reveal(cell);
});
