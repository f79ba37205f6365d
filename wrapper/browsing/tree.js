// The flat tree: what is drawn, with open shadow roots in the place of their hosts' children.

const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
const ROWS = "tr,[role=row]";
const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";

function childrenOf(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element.localName === "slot" ? (element.assignedNodes?.() ?? []) : [];
  return assigned.length ? assigned : element.childNodes;
}

function parentOf(node) {
  return node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
}

function selectAll(root, selector) {
  const found = [...root.querySelectorAll(selector)];
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (element.shadowRoot) for (const inner of selectAll(element.shadowRoot, selector)) found.push(inner);
  }
  return found;
}

function textOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
  if (node.localName === "script" || node.localName === "style") return "";
  let text = node.localName === "input" ? node.value : (node.getAttribute("alt") ?? "");
  for (const child of childrenOf(node)) text += textOf(child);
  return text;
}

function isDrawn(element) {
  return element.getClientRects().length > 0;
}
