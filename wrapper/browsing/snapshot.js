// Copy the page as static markup, with the browser's computed styles in the place of its sheets.

const LEFT_OUT = new Set(["script", "style", "link", "noscript", "template", "meta", "noembed", "noframes", "xmp"]);
const VOID = new Set(["area", "base", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"]);
const INHERITED = [
  ...["visibility", "font-weight", "font-style", "font-family", "font-size"],
  ...["white-space", "direction", "text-align", "text-indent"],
];
const OWN = [
  ...["display", "position", "float", "clip", "clip-path", "vertical-align", "text-decoration-line"],
  ...["background-color", "flex-direction", "content-visibility"],
];
const SPACES = ["margin-left", "margin-right", "padding-left", "padding-right"];
const GENERATED = ["content", "display", "visibility", "float", "position", "margin-left", "margin-right", "font-family"];
const CLICKED = "a[href],button,input,[role=button],[role=link],[onclick],[tabindex]";
// What the parser lets stand in each part of a table.
const TABLE_PARTS = {
  table: ["caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr"],
  thead: ["tr"],
  tbody: ["tr"],
  tfoot: ["tr"],
  tr: ["td", "th"],
};
const ROLES = { tr: "row", td: "cell", th: "columnheader", thead: "rowgroup", tbody: "rowgroup", tfoot: "rowgroup" };
const TAGS_BY_DISPLAY = { "table-row": "tr", "table-cell": "td" };

let controls = [];
let frames = [];
let framePlace = 0;
const generatedRules = new Map();
const plainStyles = new Map();

const escapeText = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const valuesOf = (style, names) => Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));

// The style that a tag has without the page's sheets. Only what differs from it is written.
function plainStyle(tag) {
  if (!plainStyles.has(tag)) {
    const host = document.createElement("div");
    host.style.cssText = "all: initial !important; display: none !important";
    const probe = document.createElement(/^[a-z][a-z0-9]*$/.test(tag) ? tag : "span");
    host.attachShadow({ mode: "closed" }).append(probe);
    document.documentElement.append(host);
    plainStyles.set(tag, valuesOf(getComputedStyle(probe), [...INHERITED, ...OWN, ...SPACES]));
    host.remove();
  }
  return plainStyles.get(tag);
}

function declarationsOf(element, tag, style, inherited, outer) {
  const plain = plainStyle(tag);
  const initial = plainStyle("span");
  const written = {};
  for (const name of INHERITED) {
    if (inherited[name] !== (plain[name] === initial[name] ? outer[name] : plain[name])) written[name] = inherited[name];
  }
  for (const name of OWN) {
    const value = style.getPropertyValue(name);
    if (value !== plain[name]) written[name] = value;
  }
  if (element.hidden) written.display = style.display;
  if (!style.display.startsWith("inline")) delete written["vertical-align"];
  // As specified, since `auto` and percentages would come out as pixels that look like an indent.
  const specified = (name) => String(element.computedStyleMap().get(name));
  for (const name of SPACES) {
    const value = style.getPropertyValue(name);
    if (value !== plain[name] && value !== "1px") written[name] = specified(name);
  }
  if (style.position !== "static") {
    for (const name of ["left", "top", "right"]) if (specified(name) !== "auto") written[name] = specified(name);
  }
  for (const [size, overflow] of [["height", "overflow-y"], ["width", "overflow-x"]]) {
    if (/hidden|clip/.test(style.getPropertyValue(overflow)) && parseFloat(style[size]) <= 1) {
      Object.assign(written, { [size]: style[size], overflow: "hidden" });
    }
  }
  for (const name of ["border-top", "border-bottom"]) {
    const value = style.getPropertyValue(name);
    if (!/^0px|inset|outset|, 0\)$/.test(value)) written[name] = value;
  }
  if (written["text-decoration-line"]) written["text-decoration"] = written["text-decoration-line"];
  delete written["text-decoration-line"];
  return cssOf(written);
}

function cssOf(values) {
  return Object.entries(values).map(([name, value]) => `${name}:${value}`).join(";");
}

function generatedClasses(element) {
  const classes = [];
  for (const side of ["::before", "::after"]) {
    const style = getComputedStyle(element, side);
    if (["none", "normal", '""', ""].includes(style.content) || style.opacity === "0") continue;
    const rule = `${side}{${cssOf(valuesOf(style, GENERATED)).replaceAll("<", "\\3c ")}}`;
    if (!generatedRules.has(rule)) generatedRules.set(rule, `wrapper-generated-${framePlace}-${generatedRules.size}`);
    classes.push(generatedRules.get(rule));
  }
  return classes;
}

function attributesOf(element, style) {
  const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
  const flag = (name, isOn) => (isOn ? attributes.set(name, "") : attributes.delete(name));
  for (const name of ["style", "srcdoc", CONTROL]) attributes.delete(name);
  if (style.display !== "none") attributes.delete("hidden");
  if (element.localName === "option") flag("selected", element.selected);
  if (element.localName === "input") {
    flag("checked", element.checked);
    if (element.type !== "password") attributes.set("value", element.value);
  }
  // A frame's addresses would be read as those of the page around it.
  for (const name of framePlace ? ["href", "src"] : []) {
    if (/^[^#]/.test(attributes.get(name) ?? "") && typeof element[name] === "string") attributes.set(name, element[name]);
  }
  const classes = generatedClasses(element);
  if (classes.length) attributes.set("class", [attributes.get("class") ?? "", ...classes].join(" ").trim());
  if (element.matches(CLICKED) || (element.localName === "a" && style.cursor === "pointer")) {
    attributes.set(CONTROL, `${framePlace}:${controls.push(element) - 1}`);
  }
  // Once all rows are gathered, their number is no longer unknown.
  if (attributes.get("aria-rowcount") === "-1" && exhausted.has(element)) attributes.delete("aria-rowcount");
  return attributes;
}

// Scripts can build trees that no markup gives. The tag to write, or null to write only the children.
function tagFor(element, style, parentTag) {
  const tag = element.localName;
  const allowed = TABLE_PARTS[parentTag];
  if (tag === "slot") return null;
  if (!allowed) return tag in ROLES || (framePlace && tag === "body") || tag === "frameset" ? "div" : tag;
  if (allowed.includes(tag)) return tag;
  if (allowed.includes(TAGS_BY_DISPLAY[style.display])) return TAGS_BY_DISPLAY[style.display];
  return element.querySelector("tr,td,th") || element.shadowRoot ? null : tag;
}

// `place` has the tag and the inherited style of the parent. `replaced` gives the content of some elements.
function copy(node, place, replaced) {
  if (node.nodeType === Node.TEXT_NODE) return escapeText(node.data);
  if (node.nodeType === Node.COMMENT_NODE) return /<table/i.test(node.data) ? `<!--${node.data.replaceAll("-->", "")}-->` : "";
  if (node.nodeType !== Node.ELEMENT_NODE || LEFT_OUT.has(node.localName)) return "";
  const style = getComputedStyle(node);
  const tag = tagFor(node, style, place.tag);
  if (tag === null) return copyChildren(node, place, replaced);
  const inherited = valuesOf(style, INHERITED);
  const attributes = attributesOf(node, style);
  const css = node.closest("head") ? "" : declarationsOf(node, tag, style, inherited, place.inherited);
  if (css) attributes.set("style", css);
  if (tag === "div" && node.localName in ROLES && !attributes.has("role")) attributes.set("role", ROLES[node.localName]);
  if (tag === "html") attributes.set(RENDERED, "");
  const named = [...attributes].filter(([name]) => !/[\s"'<>/=]/.test(name));
  const written = named.map(([name, value]) => ` ${name}="${escapeText(value)}"`).join("");
  if (tag === "iframe" || tag === "frame") {
    return `<div style="${escapeText(css)}"><!--frame ${frames.push(node) - 1}--><iframe${written}></iframe></div>`;
  }
  if (VOID.has(tag)) return `<${tag}${written}>`;
  const content = tag === "textarea" ? escapeText(node.value) : copyChildren(node, { tag, inherited }, replaced);
  return `<${tag}${written}>${content}</${tag}>`;
}

function copyChildren(element, place, replaced) {
  if (replaced.has(element)) return replaced.get(element)(place);
  let markup = "";
  for (const child of childrenOf(element)) markup += copy(child, place, replaced);
  return markup;
}

// Of an element that will be put back under its parent.
function copyAlone(element, replaced = new Map()) {
  const parent = parentOf(element);
  return copy(element, { tag: parent.localName, inherited: valuesOf(getComputedStyle(parent), INHERITED) }, replaced);
}

api.frameElement = (number) => frames[number];

api.read = async (place, limits) => {
  [framePlace, controls, frames] = [place, [], []];
  const { replaced, isWhole } = await gatherRows(limits);
  const root = place ? (document.body ?? document.documentElement) : document.documentElement;
  const markup = root ? copy(root, { tag: "", inherited: plainStyle("span") }, replaced) : "";
  const sheet = [...generatedRules].map(([rule, name]) => `.${name}${rule}`).join("\n");
  const start = place || document.compatMode === "BackCompat" ? "" : "<!DOCTYPE html>";
  return [start + markup + (sheet && `<style>${sheet}</style>`), isWhole ? [] : ["scrolling"], frames.length];
};
