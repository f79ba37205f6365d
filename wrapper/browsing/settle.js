// Wait until a page's tables stand still, and until it has nothing in hand that may change them.

const QUIET = 250; // milliseconds, like all times here
const POLL = 40;
const LONGEST_WAIT_FOR_NO_TABLE = 1500;

const startTimer = window.setTimeout.bind(window);
const stopTimer = window.clearTimeout.bind(window);
const now = performance.now.bind(performance);
const sleep = (time) => new Promise((resolve) => startTimer(resolve, time));
// A frame that is off the screen may never be drawn.
const nextFrame = () => Promise.race([new Promise((resolve) => requestAnimationFrame(resolve)), sleep(50)]);

// Timers are watched, since a page may draw its table after one. A long chain of them is a clock.
const timers = new Map();
let timerDepth = 0;

window.setTimeout = function (work, delay, ...values) {
  if (typeof work !== "function" || timerDepth > 2) return startTimer(work, delay, ...values);
  const depth = timerDepth + 1;
  const id = startTimer(() => {
    timers.delete(id);
    timerDepth = depth;
    try {
      work.apply(window, values);
    } finally {
      timerDepth = 0;
    }
  }, delay);
  timers.set(id, { start: now(), end: now() + (Number(delay) || 0) });
  return id;
};
for (const name of ["clearTimeout", "clearInterval"]) {
  window[name] = (id) => {
    timers.delete(id);
    stopTimer(id);
  };
}

const hasRequests = async (since) => (await window.wrapperPendingRequests(now() - since + POLL)) > 0;
const hasTimers = (since, until) => [...timers.values()].some(({ start, end }) => start >= since && end <= until);

function tablesNow() {
  const tables = selectAll(document, TABLES).filter(isDrawn);
  const rows = tables.map((table) => selectAll(table, ROWS));
  const hasRecords = (own) => own.some((row) => row.querySelectorAll("td,[role=cell],[role=gridcell]").length > 1);
  const isBusy = (table) => table.closest("[aria-busy=true]") || table.querySelector("[aria-busy=true]");
  const hasHeader = (table) => table.querySelector("th,[role=columnheader]");
  return {
    count: tables.length,
    text: tables.length ? tables.map(textOf).join("\n") : (document.body?.innerText ?? ""),
    isEmpty: !rows.some(hasRecords),
    awaitsRows: tables.some((table, at) => isBusy(table) || (hasHeader(table) && !hasRecords(rows[at]))),
  };
}

// Gives what kept the page from settling, if anything. Only work that began `since` is waited for.
async function settle(since, { timeout, patience }) {
  const start = now();
  let state = tablesNow();
  let changed = start;
  let active = start;
  let changes = 0;
  for (;;) {
    await sleep(POLL);
    const before = state;
    state = tablesNow();
    const isLoading = document.readyState === "loading" || (await hasRequests(since));
    const waited = now() - start;
    if (state.text !== before.text) [changed, changes] = [now(), changes + 1];
    if (isLoading || hasTimers(since, start + patience)) active = now();
    const isStill = now() - changed >= QUIET;
    const needsRows = state.isEmpty || state.awaitsRows || document.readyState === "loading";
    if (waited > timeout) return isLoading && needsRows ? "loading" : isStill || !state.count ? null : "changing";
    if (isLoading && needsRows) continue;
    if (waited > patience && (isStill || !state.count)) return null;
    if (waited > 2 * patience && changes > 10) return "changing";
    // Rows may also come by ways that are not watched, such as a socket.
    const hopes = needsRows && waited < (state.awaitsRows ? patience : LONGEST_WAIT_FOR_NO_TABLE);
    if (isStill && now() - active >= 2 * POLL && !hopes) return null;
  }
}

let workSince = -Infinity;

api.settle = async (limits) => {
  const trouble = await settle(Math.max(workSince, -limits.timeout), limits);
  return trouble ? [trouble] : [];
};

api.mayHoldTables = () => selectAll(document, `${TABLES},iframe,frame`).length > 0;

api.turn = async (number, { timeout, patience }) => {
  const control = controls[number];
  const before = tablesNow().text;
  workSince = now();
  // Not by the mouse, whose click a banner over the page would catch.
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    control.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, view: window }));
  }
  let active = now();
  while (tablesNow().text === before && now() - workSince < timeout) {
    await sleep(POLL);
    if ((await hasRequests(workSince)) || hasTimers(workSince, workSince + patience)) active = now();
    if (now() - active > Math.min(patience, LONGEST_WAIT_FOR_NO_TABLE)) break;
  }
};
