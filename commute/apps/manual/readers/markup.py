"""HTML, and Markdown by way of it."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from commute.apps.manual.sections import Block, Heading, Paragraph
from lm.textfile import read_text

MAX_BYTES = 20 << 20
MAX_DEPTH = 200

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7}
_INLINE = {
    "-text", "a", "abbr", "b", "br", "cite", "code", "em", "font", "i", "img", "kbd", "mark",
    "q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr",
}  # fmt: skip
_NOT_THE_TEXT = (
    "script, style, template, noscript, svg, nav, body > footer, del, [hidden], "
    "[role=navigation], [role=contentinfo], .toc, #toc, .headerlink"
)
_FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n---\s*\n", re.DOTALL)
_DIVISION = re.compile(r"<(/?)(?:div|section|blockquote|table|[uod]l|span|font|b|i)\b", re.I)


def read_html(path: Path) -> Iterator[Block]:
    html = read_text(path, MAX_BYTES)
    # End tags are optional, but whoever closes the head closes the body too.
    if re.search("</head>", html, re.I) and not re.search("</(body|html)", html, re.I):
        raise ValueError("it is cut off; save it again")
    return _parse(html)


def read_markdown(path: Path) -> Iterator[Block]:
    text = _FRONT_MATTER.sub("", read_text(path, MAX_BYTES)).replace("\xa0", " ")
    return _parse(MarkdownIt().enable(["table", "strikethrough"]).render(text))


def _parse(html: str) -> Iterator[Block]:
    _check_nesting(html)
    body = LexborHTMLParser(html).body
    if body is None:
        return
    for node in reversed(body.css(_NOT_THE_TEXT)):
        node.remove()
    for node in body.css("br"):
        node.replace_with(" ")
    for node in body.css("td p, td li, td div, th p"):
        node.insert_after(" ")
    yield from _blocks(body, 0)


def _check_nesting(html: str) -> None:
    """Before parsing, whose time grows with the square of the depth. Tags may be left open."""
    depth = 0
    for tag in _DIVISION.finditer(html):
        if (depth := max(depth + (-1 if tag[1] else 1), 0)) > 25 * MAX_DEPTH:
            raise ValueError(f"its elements are nested more than {MAX_DEPTH} deep")


def _blocks(parent: LexborNode, depth: int, lead: str = "") -> Iterator[Block]:
    """`lead` is a list item's number."""
    if depth > MAX_DEPTH:
        raise ValueError(f"its elements are nested more than {MAX_DEPTH} deep")
    run: list[str] = []
    number = 0
    for node in parent.iter(include_text=True):
        if node.tag in _INLINE and not _holds_heading(node):
            run.append(node.text())
            continue
        if node.tag == "-comment":
            continue
        if text := "".join(run).strip():
            yield Paragraph(lead + text)
            lead = ""
        run = []
        if node.tag in _HEADINGS:
            yield Heading(node.text(), _HEADINGS[node.tag])
        elif node.tag == "table" and not _holds_heading(node) and not node.css_first("td table"):
            yield from _rows(node)
        elif node.tag == "li" and parent.tag == "ol":
            number += 1
            yield from _blocks(node, depth + 1, f"{number}. ")
        else:
            yield from _blocks(node, depth + 1, lead)
            lead = ""
    yield Paragraph(lead + "".join(run).strip() if "".join(run).strip() else "")


def _holds_heading(node: LexborNode) -> bool:
    return node.tag != "-text" and node.css_first("h1, h2, h3, h4, h5, h6") is not None


def _rows(table: LexborNode) -> Iterator[Paragraph]:
    """Each row reads alone, with its columns' names: "Loaded: Front 38 psi, Rear 41 psi"."""
    names: list[str] = []
    for caption in table.css("caption"):
        yield Paragraph(caption.text())
    rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
    for cells in filter(None, rows):
        first, *others = texts = [cell.text().strip() for cell in cells]
        if others and len(rows) > 1 and all(cell.tag == "th" for cell in cells):
            names = texts[1:]
            continue
        if len(names) == len(others) > 1:
            others = [f"{name} {text}" for name, text in zip(names, others, strict=True) if text]
        elif len(names) == len(others) == 1 and "(" in names[0] and others[0]:
            others = [f"{names[0]} {others[0]}"]  # the name holds the unit
        yield Paragraph(": ".join(filter(None, [first, ", ".join(filter(None, others))])))
