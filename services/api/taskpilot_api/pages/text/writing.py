"""Write out a part of a page, as plain text or as Markdown."""

import re
from textwrap import indent
from urllib.parse import quote

from lxml.html import HtmlElement

from taskpilot.facts import HtmlTable, RichCell
from taskpilot.values import Table
from taskpilot_api.exports.markdown import escaped, render, with_plain_starts
from taskpilot_api.pages.grid import Row, to_grid
from taskpilot_api.pages.text.weights import BLOCKS, HEADINGS

_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_TWO_THINGS = re.compile(r"[a-z\d.:)][A-Z$€£]|[a-z]\d")
_WIDEST_SPAN = 1_000


def write(region: HtmlElement, *, markdown: bool) -> str:
    return ("\n\n" if markdown else "\n").join(_Writer(markdown).blocks(region))


class _Writer:
    def __init__(self, markdown: bool) -> None:
        self.markdown = markdown

    def blocks(self, element: HtmlElement, link: str = "") -> list[str]:
        if element.tag == "pre":
            return self._code(element.text_content().strip("\n"))
        if element.tag == "table" and _holds_data(element):
            return self._table(element)
        if element.tag in ("ul", "ol") and not element.xpath("text()[normalize-space()]"):
            return self._list(element, link)
        lines = self._flow(element, link)
        if self.markdown and element.tag in HEADINGS and lines:
            return [f"{'#' * int(element.tag[1])} {' '.join(lines)}"]
        if self.markdown and element.tag == "blockquote" and lines:
            return ["> " + "\n\n".join(lines).replace("\n", "\n> ")]
        return lines

    def _flow(self, element: HtmlElement, link: str) -> list[str]:
        """A link around a whole card passes to each of its lines."""
        link = element.get("href", link)
        lines: list[str] = []
        run = [self._text(element.text)]

        def end_line() -> None:
            if line := " ".join("".join(run).split()):
                if self.markdown:
                    line = _linked(with_plain_starts(line), link)
                lines.append(line)
            run.clear()

        for child in element:
            if child.tag == "br":
                end_line()
            elif next(child.iter(*BLOCKS, "br"), None) is not None:
                end_line()
                lines += self.blocks(child, link)
            else:
                words = self._inline(child)
                before = child.getprevious()
                abuts = before is not None and not before.tail and len(run) > 1
                if abuts and _TWO_THINGS.match(run[-2][-1:] + words[:1]):
                    run.append(" ")
                run.append(words)
            run.append(self._text(child.tail))
        end_line()
        return lines

    def _inline(self, element: HtmlElement) -> str:
        if element.tag == "code":
            code = element.text_content()
            is_span = self.markdown and code.strip() and "`" not in code
            return f"`{code}`" if is_span else self._text(code)
        text = self._text(element.text) + "".join(
            self._inline(child) + self._text(child.tail) for child in element
        )
        if not self.markdown or not (core := text.strip()):
            return text
        mark = _EMPHASIS.get(str(element.tag), "")
        return text.replace(core, _linked(f"{mark}{core}{mark}", element.get("href", "")), 1)

    def _text(self, text: str | None) -> str:
        if not text or not self.markdown:
            return text or ""
        # Before a link, an exclamation mark would make it an image.
        return re.sub("!$", r"\\!", escaped(text))

    def _code(self, code: str) -> list[str]:
        fence = "`" * max(3, *(len(ticks) + 1 for ticks in re.findall("`*", code)))
        return [f"{fence}\n{code}\n{fence}" if self.markdown else code] if code else []

    def _list(self, element: HtmlElement, link: str) -> list[str]:
        items = filter(None, (self.blocks(item, link) for item in element))
        written = []
        for number, lines in enumerate(items, number_in(element, "start")):
            mark = f"{number}. " if element.tag == "ol" else "- "
            item = ("\n\n" if self.markdown else "\n").join(lines)
            written.append(mark + indent(item, " " * len(mark)).lstrip(" "))
        return ["\n".join(written)] if written else []

    def _table(self, element: HtmlElement) -> list[str]:
        rows: list[Row] = [
            [part for cell in row for part in _cells(cell)] for row in element.iter("tr")
        ]
        source = HtmlTable(
            names=[],
            rows=rows,
            head_rows=len(element.findall("thead/tr")),
            abuts_previous=False,
            is_presentation=False,
            nested_share=0,
            in_margins=False,
        )
        grid = to_grid(source)
        lines = [line for one in element.findall("caption") for line in self.blocks(one)]
        used = [column for column in zip(grid.headings, *grid.rows, strict=True) if any(column)]
        if not used:
            return lines
        head, *body = map(list, zip(*used, strict=True))
        if self.markdown:
            return [*lines, render(Table(head, body)).decode().rstrip()]
        return lines + [" | ".join(row).rstrip(" |") for row in (head, *body) if any(row)]


def number_in(element: HtmlElement, attribute: str) -> int:
    value = element.get(attribute, "")
    return int(value) if re.fullmatch(r"\d{1,6}", value) else 1


def _cells(cell: HtmlElement) -> list[RichCell]:
    """Only a column's heading is repeated across its width."""
    text = " ".join(write(cell, markdown=False).split())
    across, down = (
        min(number_in(cell, span), _WIDEST_SPAN) or 1 for span in ("colspan", "rowspan")
    )
    if cell.xpath("self::th[../th[2]]"):
        return [RichCell(text, True, False, across, down)]
    return [
        RichCell(part, cell.tag == "th", False, 1, down) for part in [text, *[""] * (across - 1)]
    ]


def _holds_data(table: HtmlElement) -> bool:
    """As against one that lays the page out."""
    layout = table.xpath(".//table | .//pre | .//h1 | .//td[string-length() > 500]")
    return not layout and len(table.findall(".//tr")) > 1


def _linked(text: str, address: str) -> str:
    if not address.startswith(("http://", "https://", "mailto:")):
        return text
    return f"[{text}]({quote(address, safe=':/?#@!$&*+,;=%~')})"
