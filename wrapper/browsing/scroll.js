// Scroll the grids that draw only the rows and columns in view, and gather what passes.

const GROUPS = "table,thead,tbody,tfoot,[role=rowgroup]";
const exhausted = new WeakSet();

function scrollerOf(element, isSideways) {
  for (let at = parentOf(element); at && at !== document.documentElement; at = parentOf(at)) {
    const room = isSideways ? at.scrollWidth - at.clientWidth : at.scrollHeight - at.clientHeight;
    if (room > 2 && /auto|scroll/.test(getComputedStyle(at)[isSideways ? "overflowX" : "overflowY"])) {
      if (at !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible") return at;
    }
  }
  return isSideways ? null : document.scrollingElement;
}

function holds(outer, node) {
  while (node && node !== outer) node = parentOf(node);
  return node === outer;
}

const hasContent = (row) => textOf(row).trim() !== "" || row.querySelector("img,svg,input") !== null;

function rowsIn(scope) {
  const isOwn = (row) => {
    const cell = row.parentElement?.closest(CELLS);
    return !cell || !scope.contains(cell);
  };
  return selectAll(scope, ROWS).filter((row) => isOwn(row) && isDrawn(row) && hasContent(row));
}

// The grids to scroll. A `scope` is the element around one that outlives the redrawing of its rows.
function findGrids() {
  const grids = new Map();
  for (const table of selectAll(document, TABLES)) {
    if ([...grids.keys()].some((scope) => holds(scope, table))) continue;
    const rows = rowsIn(table);
    if (!rows.length) continue;
    const middle = rows[rows.length >> 1];
    const down = scrollerOf(middle, false);
    const across = scrollerOf(middle.querySelector(CELLS) ?? middle, true) ?? scrollerOf(rows.at(-1), true);
    // Climb to all that holds nothing but the table, since the room for its other rows may lie around it.
    let scope = table;
    const size = table.textContent.trim().length;
    while (scope !== down && parentOf(scope) !== document.documentElement && !holds(scope, down)) {
      if (parentOf(scope).textContent.trim().length > size + 20) break;
      scope = parentOf(scope);
    }
    const height = holds(scope, down) ? down.scrollHeight : scope.getBoundingClientRect().height;
    const boxes = new Map(rows.map((row) => row.getBoundingClientRect()).map((box) => [Math.round(box.top), box.height]));
    const filled = [...boxes.values()].reduce((sum, one) => sum + one, 0);
    const hasRoom = down.scrollHeight > down.clientHeight && height > filled * (1 + 3 / boxes.size) + 50;
    const isStated = table.matches("[aria-rowcount]");
    if (hasRoom || holds(scope, down) || isStated || (across && holds(scope, across))) {
      grids.set(scope, { table, scope, down, across: across && holds(scope, across) ? across : null });
    }
  }
  return [...grids.values()];
}

function pathOf(element, scope) {
  const steps = [];
  for (let at = element; at !== scope; at = parentOf(at)) {
    steps.unshift([...childrenOf(parentOf(at))].filter((one) => one.localName === at.localName).indexOf(at), at.localName);
  }
  return steps.join(" ");
}

// The rows in view, from the top, by the list that they stand in. A row comes with the wrappers that it has to itself.
function listsIn({ scope, down }) {
  const rows = rowsIn(scope);
  const counts = new Map();
  for (const row of rows) for (let at = row; at !== scope; at = parentOf(at)) counts.set(at, (counts.get(at) ?? 0) + 1);
  const top = down === document.scrollingElement ? 0 : down.getBoundingClientRect().top;
  const lists = new Map();
  for (const row of rows) {
    let item = row;
    while (counts.get(parentOf(item)) === 1 && parentOf(item) !== down) item = parentOf(item);
    const group = row.parentElement?.closest(GROUPS);
    if (group && holds(item, group) && parentOf(item).childElementCount < 4) item = row;
    const box = row.getBoundingClientRect();
    const list = parentOf(item);
    if (!lists.has(list)) lists.set(list, []);
    const index = Number(row.getAttribute("aria-rowindex"));
    lists.get(list).push({ item, row, index, text: textOf(row), y: box.top - top + down.scrollTop, height: box.height });
  }
  return new Map([...lists].map(([list, seen]) => [pathOf(list, scope), { list, seen: seen.sort((a, b) => a.y - b.y) }]));
}

const viewOf = (grid) => rowsIn(grid.scope).map(textOf).join("\n");

// Rows that wait for their data are blank, or mostly so, or all say the same.
function blanksIn({ scope }) {
  const isMostlyBlank = (cells) => cells.filter(hasContent).length * 2 <= cells.length || cells.length < 2;
  return selectAll(scope, ROWS).filter((row) => isMostlyBlank([...row.querySelectorAll(CELLS)])).length;
}

// Wait until the grid has drawn what is in view. Rows that look finished spare the wait for the page's timers.
async function moveTo(grid, scroller, position, limits, isLast = false) {
  const since = now();
  const before = viewOf(grid);
  grid.usualBlanks ??= blanksIn(grid);
  scroller.scrollTo({ ...position, behavior: "instant" });
  for (let view = before, still = 0; now() < grid.deadline; ) {
    await nextFrame();
    const last = view;
    view = viewOf(grid);
    still = view === last ? still + 1 : 0;
    if (still < 2) continue;
    const [one, other] = rowsIn(grid.scope).slice(-2).map(textOf);
    const looksDrawn = view !== before && !isLast && one !== other && blanksIn(grid) <= grid.usualBlanks;
    if ((await hasRequests(since)) && (!looksDrawn || now() - since < limits.patience)) still = 0;
    else if (looksDrawn) return;
    else if (still > 3 && !hasTimers(since, since + Math.min(limits.patience, 1000))) return;
  }
}

function cellsOf(row) {
  return [...row.querySelectorAll(CELLS)].filter((cell) => cell.parentElement.closest(ROWS) === row && isDrawn(cell));
}

// The markup of each row in view, with the cells that only scrolling sideways draws.
async function copyRows(grid, limits) {
  const lists = listsIn(grid);
  const each = (found) => [...found].flatMap(([path, { seen }]) => seen.map((one, at) => [`${path}/${at}`, one]));
  const sweeps = new Map();
  const across = grid.across;
  if (across) {
    const sign = getComputedStyle(across).direction === "rtl" ? -1 : 1;
    // An odd step, so that no cell comes to stand where another stood.
    const step = Math.max(37, Math.floor(across.clientWidth * 0.7) | 1);
    for (let last = -1; sign * across.scrollLeft > last && now() < grid.deadline; ) {
      last = sign * across.scrollLeft;
      for (const [key, { row }] of each(listsIn(grid))) {
        const earlier = sweeps.get(key) ?? [];
        const view = cellsOf(row).map((cell) => {
          const box = cell.getBoundingClientRect();
          const at = (sign * (box.left + box.right)) / 2;
          const index = Number(cell.getAttribute("aria-colindex"));
          const text = textOf(cell);
          const known = earlier.at(-1)?.find((one) => one.cell === cell && one.text === text && one.index === index);
          return { cell, index, at, x: at + last, width: box.width, text, markup: known?.markup ?? copyAlone(cell) };
        });
        sweeps.set(key, [...earlier, view]);
      }
      if (last + across.clientWidth < across.scrollWidth - 1) {
        await moveTo(grid, across, { left: sign * (last + step) }, limits);
      }
    }
    await moveTo(grid, across, { left: 0 }, limits);
  }
  const found = across ? listsIn(grid) : lists;
  let hasVirtualColumns = false;
  for (const [key, one] of each(found)) {
    const cells = joinCells(sweeps.get(key) ?? []);
    one.isWidened = cells.length > cellsOf(one.row).length;
    hasVirtualColumns ||= one.isWidened;
    one.markup = copyAlone(one.item, new Map(one.isWidened ? [[one.row, () => cells.join("")]] : []));
  }
  if (!hasVirtualColumns) grid.across = null;
  return found;
}

// One row's cells from its views, left to right. A pinned cell stands still, and belongs at the nearer end.
function joinCells(views) {
  if (views.length < 2) return [];
  const all = views.flat();
  if (all.every((one) => one.index)) {
    return [...new Map(all.map((one) => [one.index, one]))].sort(([a], [b]) => a - b).map(([, one]) => one.markup);
  }
  const isSame = (a, b) => a.text === b.text && Math.abs(a.at - b.at) < 1;
  const pinned = views[0].filter((one) => views.every((view) => view.some((other) => isSame(one, other))));
  const moving = [];
  for (const one of all) {
    const isKnown = (other) => Math.abs(other.x - one.x) < Math.max(1, one.width / 2);
    if (!pinned.some((other) => isSame(one, other)) && !moving.some(isKnown)) moving.push(one);
  }
  moving.sort((a, b) => a.x - b.x);
  const firstMoving = views[0].findIndex((one) => !pinned.includes(one));
  const left = pinned.filter((one) => firstMoving < 0 || views[0].indexOf(one) < firstMoving);
  return [...left, ...moving, ...pinned.slice(left.length)].map((one) => one.markup);
}

// Add the rows of a view to those gathered. Rows that have no numbers are laid over the last view by their texts,
// and since texts may repeat, at the match that is nearest to where they are drawn.
function joinRows(gathered, seen) {
  if (seen.every((one) => one.index) && gathered.every((one) => one.index)) {
    const indexes = new Set(seen.map((one) => one.index));
    return [...gathered.filter((one) => !indexes.has(one.index)), ...seen].sort((a, b) => a.index - b.index);
  }
  const distance = (start) => Math.abs(gathered[start].y - seen[0].y);
  const fits = (start) => seen.every((one, at) => start + at >= gathered.length || gathered[start + at].text === one.text);
  let best = -1;
  for (let start = Math.max(0, gathered.length - 3 * seen.length); start < gathered.length; start++) {
    if (fits(start) && (best < 0 || distance(start) < distance(best))) best = start;
  }
  if (best >= 0) return [...gathered.slice(0, best), ...seen, ...gathered.slice(best + seen.length)];
  return [...gathered.filter((one) => one.y < seen[0].y - one.height / 2), ...seen];
}

// Whether the end was reached. What is gathered goes into `replaced`.
async function gatherGrid(grid, limits, replaced) {
  const { down } = grid;
  const gathered = new Map();
  const bottom = () => down.scrollHeight - down.clientHeight;
  if (down.scrollTop > 0) await moveTo(grid, down, { top: 0 }, limits);
  if (grid.across?.scrollLeft) await moveTo(grid, grid.across, { left: 0 }, limits);
  let isWhole = false;
  while (now() < grid.deadline && !isWhole) {
    const lists = await copyRows(grid, limits);
    let next = 0;
    for (const [path, { list, seen }] of lists) {
      // What stands outside the scrolled box, or sticks to its edge, is the same row each time.
      const earlier = gathered.get(path) ?? [];
      const isFixed = !holds(down, list) || (earlier.length === seen.length && seen.every((one, at) => one.text === earlier[at].text && one.item === earlier[at].item));
      gathered.set(path, isFixed ? seen : joinRows(earlier, seen));
      if (holds(down, list)) next = Math.max(next, seen.at(-1).y - seen.at(-1).height);
    }
    // The last rows stay in view, so that two views overlap. Past the end of a table in the page there is no more.
    const from = down.scrollTop;
    const end = holds(grid.scope, down) ? bottom() : Math.min(bottom(), from + grid.scope.getBoundingClientRect().bottom);
    const top = Math.min(end, Math.max(next - down.clientHeight / 4, from + down.clientHeight / 2));
    if (top > from + 1) await moveTo(grid, down, { top }, limits, top >= bottom() - 1);
    isWhole = down.scrollTop <= from + 1;
  }
  grid.deadline += limits.patience;
  if (down.scrollTop > 0) await moveTo(grid, down, { top: 0 }, limits);
  for (const [path, { list, seen }] of listsIn(grid)) {
    const rows = gathered.get(path) ?? [];
    if (rows.length > seen.length || rows.some((one) => one.isWidened)) {
      const items = new Set(seen.map((one) => one.item));
      const markupOf = (child, place) => {
        if (child === seen[0].item) return rows.map((one) => one.markup).join("");
        return items.has(child) || child.matches?.(ROWS) ? "" : copy(child, place, replaced);
      };
      replaced.set(list, (place) => [...childrenOf(list)].map((child) => markupOf(child, place)).join(""));
    }
  }
  if (isWhole) exhausted.add(grid.table);
  return isWhole;
}

// Some pages add rows to a table whenever their end comes into view.
async function reachEndOfPage(deadline, limits) {
  const down = document.scrollingElement;
  const count = () => selectAll(document, ROWS).length;
  for (let rows = -1; down && down.scrollTop < down.scrollHeight - down.clientHeight - 1 && count() > rows; ) {
    if (now() > deadline) return false;
    rows = count();
    const since = now();
    down.scrollTo({ top: down.scrollHeight, behavior: "instant" });
    for (let still = 0; still < 4 && now() < Math.min(deadline, since + limits.patience); still++) {
      await nextFrame();
      if ((await hasRequests(since)) || hasTimers(since, since + 1000)) still = 0;
    }
  }
  down?.scrollTo({ top: 0, behavior: "instant" });
  return true;
}

async function gatherRows(limits) {
  const deadline = now() + limits.scrolling;
  const replaced = new Map();
  const grids = findGrids();
  const scrollsPage = grids.some(({ down }) => down === document.scrollingElement);
  let isWhole = scrollsPage || (await reachEndOfPage(deadline, limits));
  for (const grid of grids) isWhole = (await gatherGrid({ ...grid, deadline }, limits, replaced)) && isWhole;
  return { replaced, isWhole };
}
