"""Tables under random style sheets. Every text is a token of its own, such as `w12x`."""

import random
from html import escape
from itertools import count

TAGS = ["span"] * 8 + ["div"] * 3 + ["b", "em", "label", "a", "small", "x-y", "section", "button", "s", "hgroup"]
HIDING = [
    *["display:none", "DISPLAY : NONE", "display:/* } */none", r"d\69splay:none", r"display:n\6f ne"] * 2,
    *["visibility:hidden", "visibility:hidden", "visibility:collapse", "visibility:var(--v)", "display:var(--d)"],
    *["display:var(--d, none)", "display:var(--unset, var(--d, inline))", "display:VAR(--d)", "--d:none", "--v:hidden"],
    "position:absolute;clip:rect(0 0 0 0)",
    "position:absolute;clip:rect(1px,1px,1px,1px)",
    "position:absolute;width:1px;height:1px;overflow:hidden",
    *["position:absolute;left:-99999px", "position:fixed;top:-9999em", "position:absolute;inset:-99999px auto auto 0"],
    *["clip-path:inset(50%)", "clip-path:circle(0)", "clip-path:inset(0 100% 0 0)", "transform:scale(0)"],
    *["height:0;overflow:hidden", "max-height:0;overflow-y:hidden", "display:block;height:0;overflow:hidden"],
    *["display:inline-block;width:0;overflow:hidden", "content-visibility:hidden", "font-size:0"],
]
SHOWING = [
    *["display:inline", "display:block", "display:inline-block", "visibility:visible"] * 2,
    *[f"display:{value}" for value in ("contents", "initial", "unset", "revert", "revert-layer", "inherit", "nothing")],
    *[f"visibility:{value}" for value in ("inherit", "initial", "unset", "nothing")],
    *["--d:block", "--d:inline", "--d:initial", "--d:var(--e)", "--e:none", "--e:var(--d)", "--D:none", "--v:visible"],
    *["position:static", "position:relative", "clip:auto", "clip-path:none", "left:auto", "inset:auto", "top:0"],
    *["height:auto", "max-height:none", "min-height:40px", "width:auto", "overflow:visible", "transform:none"],
    *["height:0", "clip:rect(0 0 0 0)", "left:-99999px", "font-size:14px", "font:14px serif", "font-size:120%"],
    *["all:unset", "all:revert", "display:none;display:inline", "display:none;display:nothing", "*display:none"],
    *["display:none !ie", "content-visibility:visible", "clip-path:inset(0)", "font:inherit"],
]
PARTING = [
    *["display:flex;gap:8px", "display:inline-flex;gap:8px", "display:flex;flex-direction:column", "display:grid"],
    *["display:inline-grid", "display:inline flex;gap:8px", "display:list-item", "display:table", "float:left"],
    *["float:right", "float:none", "margin-left:8px", "margin:0 8px", "margin-inline-end:1em", "padding:0 .5em"],
    *["margin:0", "padding-inline:calc(2px * 4)", "margin-right:var(--gap, 8px)", "display:inline-block;width:200px"],
    *["--m:0 8px;margin:var(--m)", "border-left:8px solid"],
]
NOISE = ['quotes:"}" "{"', "background:url(data:,a;b{)", "--x:{a:b}", "color:red", "/* ; { */", r'font-family:"a\"}"']
# Not `@starting-style`: after `display: none` in it, Chromium gives no box to an element that it says is displayed.
CONDITIONS = [
    *["@media screen", "@media print", "@media not print", "@media only screen and (min-width:768px)"],
    *["@media (max-width:767px)", "@media (width>=1280px)", "@media (width > 1280px)", "@media (40em <= width < 90em)"],
    *["@media print,(min-width:80em)", "@media not all and (min-width:640px)", "@media (not (hover:hover))"],
    *["@media (orientation:portrait) or (min-height:500px)", "@media (prefers-color-scheme:dark)", "@MEDIA SCREEN"],
    *["@media (min-width:calc(1000px + 20em))", "@media (nothing:1)", "@media not (nothing:1)", "@media(width<9in)"],
    *["@media (min-resolution:2dppx)", "@media (min-width:0)", r"@media screen\9", "@media (min-aspect-ratio:4/3)"],
    *["@supports (display:grid)", "@supports not (display:grid)", "@supports (display:nothing) or (gap:1px)"],
    *["@supports (-moz-appearance:none)", "@supports selector(:has(a))", "@supports not selector(:nothing)"],
    *["@supports (--a:b) and (not (-ms-ime-align:auto))", "@nothing"],
]
# Lines do not wrap, since only a layout can tell where they would.
FRAME = "position:relative;contain:paint;padding:40px 200px;height:700px;white-space:nowrap"


class Trial:
    """A table and its sheets. Its names are its own, so that many can share a page."""

    def __init__(self, seed):
        self.seed = seed
        self._chance = chance = random.Random(seed)
        self._numbers = count(seed * 1000)
        self._classes = [f"{name}{seed}" for name in ("a", "b", "C", "md:d", "é/")]
        self._ids = []
        self.cells = [self._element("td", 0) for _ in range(6)]
        self.sheets = [self._rules(chance.randint(1, 5), 0) for _ in range(2)]
        self._scope = chance.choice(["page"] * 6 + ["frame", "shadow"])
        self._media = chance.choice(["", "", "", "", "screen", "print", "(min-width:900px)"])

    def markup(self):
        rows = "".join(f"<tr><th>r{self.seed}r{at}{cell}" for at, cell in enumerate(self.cells))
        table = f'<div style="{FRAME}"><table id=t{self.seed} width=800>{rows}</table></div>'
        inner = f'<style>{self.sheets[0]}</style>{table}<style media="{self._media}">{self.sheets[1]}</style>'
        if self._scope == "page":
            return inner
        outer = f"<style>.{self._classes[0]}{{display:none!important}}</style>"  # it must not reach in
        if self._scope == "shadow":
            return f"{outer}<div><template shadowrootmode=open>{inner}</template></div>"
        return f'{outer}<iframe width=1280 height=800 frameborder=0 srcdoc="{escape(inner)}"></iframe>'

    def _element(self, tag, depth):
        chance, tokens, attributes = self._chance, [], {}

        def token():
            tokens.append(f"w{next(self._numbers)}x")
            return tokens[-1]

        def child():
            if depth > 2 or chance.random() < 0.25 + 0.2 * depth:
                return token()
            inner = chance.choice(["details", "dialog"] if chance.random() < 0.08 else TAGS)
            return self._element("span" if inner in ("a", "button") and depth else inner, depth + 1)

        content = chance.choice(["", "", " "]).join(child() for _ in range(chance.randint(1, 3)))
        if tag == "details":
            content = self._element("summary", depth + 1) + content
        if tag in ("details", "dialog") and chance.random() < 0.4:
            attributes["open"] = ""
        if tag != "td":
            attributes["class"] = " ".join(chance.sample(self._classes, chance.randint(0, 2)))
            if chance.random() < 0.15:
                self._ids.append(attributes.setdefault("id", f"i{next(self._numbers)}"))
            if chance.random() < 0.2:
                attributes["style"] = self._declarations()
            if chance.random() < 0.06:
                attributes["hidden"] = ""
            if chance.random() < 0.3 and tag != "details":
                attributes["data-text"] = token()
        attributes["data-tokens"] = " ".join(tokens)
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        return f"<{tag}{written}>{content}</{tag}>"

    def _declarations(self):
        chance = self._chance
        kinds = chance.choices([HIDING, SHOWING, PARTING, NOISE], [4, 5, 3, 1], k=chance.randint(1, 2))
        return ";".join(
            chance.choice(kind) + chance.choice([""] * 8 + ["!important", " ! IMPORTANT"]) for kind in kinds
        )

    def _class(self):
        name = self._chance.choice(self._classes)
        return "." + name.replace(":", self._chance.choice([r"\:", r"\3a "])).replace("/", r"\/")

    def _selector(self):
        chance = self._chance
        a, b, tag = self._class(), self._class(), chance.choice(TAGS)
        own = f"#{chance.choice(self._ids)}" if self._ids else a
        cell = f"#t{self.seed} td"
        return chance.choice(
            [
                *[a] * 12,
                *[own, own, a + b, tag + a, tag.upper() + a, f"{a} {b}", f"{a}>{b}", f"{a} + *", f"{a}~{tag}"],
                *[f"{a},{b}", f"{a}/* , */{b}", f"{cell} {tag}", f":where({cell}) {tag}", f"{a} > :first-child"],
                *[f":is({a},{own})", f":where({a},{own})", f"{a}:not({b})", f"{a}:not({own},{tag})", f"{a}:has({b})"],
                *[f"{a}:has(> {tag},{own})", f"{a}:nth-child(2n+1)", f"{a}:nth-child(1 of {b})", f"{a}[data-text]"],
                *[f'{a}:not([title="{{,"])', f"{a}:hover", f"{a}:not(:hover)", f"{a}:not(:focus-within)"],
                *[
                    f":is({a},:nothing)",
                    f"{a},{b}:-ms-input-placeholder",
                    f"{a},{b}::-moz-selection",
                    f"{a},{b}::selection",
                ],
                *[f"[class~=a{self.seed}]", f".c{self.seed}", f":is({a} {b}):where({tag})", f"*|*{a}"],
            ]
        )

    def _rules(self, number, depth):
        return "\n".join(self._rule(depth) for _ in range(number))

    def _rule(self, depth):
        chance = self._chance
        layers = [f"{name}{self.seed}" for name in ("p", "q", f"p{self.seed}.r")]
        kind = chance.choice(["plain"] * 6 + ["generated"] + ["condition", "layer", "layer", "nested"] * (depth < 2))
        if kind == "condition":
            return f"{chance.choice(CONDITIONS)}{{{self._rules(2, depth + 1)}}}"
        if kind == "layer":
            order = f"@layer {','.join(chance.sample(layers, 2))};" * (chance.random() < 0.3)
            return f"{order}@layer {chance.choice([*layers, ''])}{{{self._rules(2, depth + 1)}}}"
        if kind == "generated":
            # One side for each trial, or a token would show twice.
            side = chance.choice([["::after", ":AFTER"], ["::before", ":before"]][self.seed % 2])
            content = chance.choice(["attr(data-text)"] * 4 + ["none", '"" attr(data-text) / "}"', "var(--no, none)"])
            style = chance.choice(["", "", "display:block", "display:none", "margin:0 8px", "padding:0 8px"])
            return f"{self._class()}{side}{{content:{content};{style}}}"
        if kind == "nested":
            other = self._class()
            inner = chance.choice([f"&{other}", other, f"> {other}", f"{other} &", "& + &", "&", "span:not(:empty)"])
            inner = chance.choice([inner, inner, chance.choice(CONDITIONS), f"@layer {layers[0]}"])
            before, after = (chance.choice(["", self._declarations() + ";"]) for _ in range(2))
            return f"{self._selector()}{{{before}{inner}{{{self._declarations()}}}{after}}}"
        noise = chance.choice([""] * 20 + ["/* a{display:none} */", "<!-- ", "--> ", ";", '@import "}";'])
        return f"{noise}{self._selector()}{{{self._declarations()}}}"


def page_of(trials):
    return "<!DOCTYPE html><meta charset=utf-8><body style=margin:0>" + "\n".join(trial.markup() for trial in trials)
