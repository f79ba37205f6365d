"""Any run of CSS is read without an error, and leaves alone the table in a frame.

pip install atheris
python fuzz/styles.py -max_total_time=180
"""

import sys
import warnings
from html import escape

import atheris

with atheris.instrument_imports(include=["wrapper.page.styles"]):
    import wrapper

PROPERTIES = [
    *("display", "visibility", "position", "float", "content", "clip", "clip-path", "transform", "overflow", "all"),
    *("width", "height", "min-height", "inset", "margin", "padding", "padding-inline", "text-indent", "flex", "font"),
    *("font-size", "font-family", "white-space", "direction", "border-top", "grid-template-columns", "--a", "--b"),
]
FUNCTIONS = ("var", "calc", "attr", "url", "rect", "inset", "scale", "matrix", "polygon", "repeat", "selector")
# Each byte of the input is one piece, so that every mutation is another sheet and few are only other names.
PIECES = [
    *("{", "}", ";", ")", " ", ",", "}.a{", "}.b{", "}.b::before{content:") * 3,
    *(f";{name}:" for name in PROPERTIES),
    *(f"{name}(" for name in FUNCTIONS),
    *("}@media ", "}@supports ", "}@container ", "}@layer ", "@import ", "not ", " and ", " or ", "screen", "(width"),
    *("(min-width:", "(aspect-ratio:", "(resolution:", "(hover", "(display:", "{.a{display:none}}"),
    *(".a", ".b", "#c", "span", "*", "&", ">", "+", "~", "|", "::after", ":is(", ":not(", ":has(", ":nth-child("),
    *("none", "block", "inline", "flex", "grid", "table", "contents", "hidden", "absolute", "auto", "round", "symbol"),
    *("inherit", "unset", "revert-layer", "!important", "var(--a)", "var(--b,", "--a", "title", " of ", " side of "),
    *("0", "1", "2", "-", ".", "px", "em", "%", "x", "e999", "9" * 400, "-9999px", " + ", " - ", "²", "٣"),
    *("(", "[", "]", ":", "<", "=", "/", "!", "@", '"', "'", '"a"', "\\", "\\0", "\\d800", "\\110000", "\n", "\x01"),
    *("/*", "*/", "<!--", "-->", ";overflow:hidden;height:0", ";position:absolute;clip:", ";display:grid"),
]
PAGE = """<!DOCTYPE html>{link}<style>{sheet}</style>
<table><tr><th>Crop<th class=b>Tonnes<th>Note
<tr><td class=a>Oats<td><span class="a b" title=t>1<b class=b>2</b></span><i id=c style="{inline}">3</i><td>dry
<tr class=b><td style="{inline}">Rye<td><div class=a>4<span class=b>5</span></div><td><font face=symbol>a</font></table>
<div class=a>{blocks}</div>
<iframe srcdoc="<table><tr><th>Boat<th>Price<tr><td class=a>Tern<td id=c>89</table>"></iframe>"""
BLOCKS = "".join(f"<div class=b>{text}</div>" for text in ("Ash", 1, 2, "Elm", 3, 4, "Oak", 5, 6, "Yew", 7, 8))


def check(data: bytes) -> None:
    if not data:
        return
    css = "".join(PIECES[byte % len(PIECES)] for byte in data[1:])
    is_inline, has_link, hidden, blocks = (bool(data[0] >> bit & 1) for bit in range(4))
    markup = PAGE.format(
        link="<link rel=stylesheet href=unread.css>" if has_link else "",
        sheet="" if is_inline else ".a{" + css,
        inline=escape(css) if is_inline else "",
        blocks=BLOCKS,
    )
    try:
        tables = wrapper.extract(html=markup, keep_rejected=True, hidden=hidden, blocks=blocks)
        assert any("Tern" in row for table in tables for row in [table.columns, *table.rows])
    except Exception as error:
        error.add_note(f"hidden={hidden}, blocks={blocks}\n{markup}")
        raise


if __name__ == "__main__":
    warnings.simplefilter("ignore", wrapper.WrapperWarning)
    atheris.Setup([*sys.argv, "-timeout=10", "-max_len=40", "-len_control=0"], check)
    atheris.Fuzz()
