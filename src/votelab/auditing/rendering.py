"""Showing a report's blocks as text or as HTML."""

import textwrap
from collections.abc import Iterable, Sequence
from html import escape

from .parts import Block, Code, Heading, Plot, Table

_COLUMNS = 72
# These classes stop MathJax from reading a name such as $x$ as mathematics.
_OPENING = (
    '<div class="audit tex2jax_ignore mathjax_ignore" style="max-width: 42em; '
    'padding-left: 0.8em; border-left: 3px solid #8886; font-size: 0.94em">'
)


def as_text(blocks: Iterable[Block]) -> str:
    """Lay the report out for a terminal, without its plots."""
    parts = []
    for block in blocks:
        match block:
            case Heading(text):
                parts.append(f"{text}\n{'-' * len(text)}")
            case Code(text):
                parts.append(f"    {text}")
            case Table(header, rows):
                parts.append(_text_table([header, *rows]))
            case str():
                parts.append(textwrap.fill(block, _COLUMNS, break_on_hyphens=False))
    return "\n\n".join(parts)


def as_html(blocks: Iterable[Block]) -> str:
    """Lay the report out as HTML, with every piece of text escaped."""
    parts = []
    for block in blocks:
        match block:
            case Heading(text):
                parts.append(f"<p><strong>{escape(text)}</strong></p>")
            case Code(text):
                parts.append(f"<p><code>{escape(text)}</code></p>")
            case Table(header, rows):
                head = _html_row("th", header)
                body = "".join(_html_row("td", row) for row in rows)
                parts.append(
                    f'<table style="margin-bottom: 1em"><thead>{head}</thead>'
                    f"<tbody>{body}</tbody></table>"
                )
            case Plot():
                parts.append(_drawn(block))
            case str():
                parts.append(f'<p style="overflow-wrap: anywhere">{escape(block)}</p>')
    return "\n".join([_OPENING, *parts, "</div>"])


def _drawn(plot: Plot) -> str:
    from ..drawing.svg import draw_picture

    return draw_picture(plot.draw, plot.height, plot.alt)


def _text_table(rows: Sequence[Sequence[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join(["", row[0].ljust(first), *map(str.rjust, row[1:], others)]).rstrip()
        for row in rows
    )


def _html_row(tag: str, cells: Sequence[str]) -> str:
    styles = ["left; overflow-wrap: anywhere", *["right"] * len(cells[1:])]
    marked_up = (
        f'<{tag} style="padding: 0.15em 0.5em; text-align: {style}">{escape(cell)}</{tag}>'
        for cell, style in zip(cells, styles, strict=True)
    )
    return f"<tr>{''.join(marked_up)}</tr>"
