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

// A link opens its table. The browser has scrolled before that, while the page was shorter.
function land(hash) {
  const target = document.getElementById(hash.slice(1));
  const closed = target?.closest("details:not([open])");
  if (!closed) return;
  closed.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", () => land(location.hash));
// A second click on the same link changes no hash.
document.addEventListener("click", ({ target }) => land(target.closest("a[href]")?.hash ?? ""));
land(location.hash);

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

// Statements often give a sign or a bracket a cell of its own.
const OPENING = /^\p{Sc}?\s*[-−–(△▲]\s*\p{Sc}?$/u;
const CLOSING = /^(%?\s*\)\s*%?|[-−%])$/;
const NUMBER = /^\P{L}{0,3}(\p{L}{1,3}\P{L}{0,3})?\d\P{L}*\p{L}{0,3}\P{L}{0,2}$/u;
const isNumber = (cell) => cell.textContent.length <= 30 && NUMBER.test(cell.textContent);

// Where a number's text lies, with its signs if the room allows.
function extent(cell, room) {
  const boxOf = (one) => {
    const range = new Range();
    range.selectNodeContents(one);
    return range.getBoundingClientRect();
  };
  const [before, after] = [cell.previousElementSibling, cell.nextElementSibling];
  const { left } = boxOf(before && OPENING.test(before.textContent) ? before : cell);
  const { right } = boxOf(after && CLOSING.test(after.textContent) ? after : cell);
  return right - left <= room ? { left, right } : boxOf(cell);
}

// A number shows whole or not at all, since the labels or the frame's edge could hide just its sign.
function veil(frame) {
  const covered = fit(frame);
  const view = frame.getBoundingClientRect();
  const [start, end] = [view.left + frame.clientLeft + covered.left, view.left + frame.clientLeft + frame.clientWidth];
  const cut = new Set();
  for (const row of frame.scrollWidth > frame.clientWidth ? frame.querySelectorAll("tbody:not(.head) > tr") : []) {
    const box = row.getBoundingClientRect();
    if (box.top > view.bottom + view.height) break;
    if (box.bottom < view.top - view.height) continue;
    for (const cell of row.querySelectorAll(".result td + td, .grid td:not(.label, :has(span))")) {
      if (!isNumber(cell)) continue;
      const { left, right } = extent(cell, end - start);
      const isAstride = (edge) => left < edge - 1 && right > edge + 1;
      if (right - left <= end - start && (isAstride(start) || isAstride(end))) cut.add(cell);
    }
  }
  for (const cell of frame.querySelectorAll(".cut")) if (!cut.delete(cell)) cell.classList.remove("cut");
  for (const cell of cut) cell.classList.add("cut");
}
document.addEventListener("scroll", ({ target }) => target.matches?.("div.frame") && veil(target), true);

// Only the frames near the screen are measured, since a report can have hundreds.
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => veil(target)));
const nearness = new IntersectionObserver(
  (entries) => entries.forEach((one) => (one.isIntersecting ? sizes.observe(one.target) : sizes.unobserve(one.target))),
  { rootMargin: "50%" },
);
for (const frame of document.querySelectorAll("div.frame")) nearness.observe(frame);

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
    const text = isNumber(cell) ? extent(cell, frame.clientWidth - covered.left) : box;
    const [left, right] = [Math.min(box.left, text.left - 2), Math.max(box.right, text.right + 2)];
    frame.scrollLeft += shift(left - view.left - covered.left, right - view.left - frame.clientWidth);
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
