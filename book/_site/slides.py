"""The lecture: one Markdown file, with the built chapters' figures, as reveal.js slides."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from string import Template

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.errors import ExtensionError

SOURCE = Path("book/coursework/slides.md")
_TEMPLATE = Path(__file__).parent / "templates/slides.html"
_KINDS = {
    "figure": ".picture:not(.explorer *)",
    "grid": ".vote-grid",
    "explorer": ".explorer",
    "verdict": ".audit > p:nth-of-type(2)",
}
_NOTES = re.compile(r"^Notes \((\d+(?:\.\d+)?) min\):", re.MULTILINE)
_PROSE = MarkdownIt("commonmark").enable("table")
_WITH_MATHS = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(dollarmath_plugin, allow_digits=False, allow_labels=False)
)


def write(root: Path, site: Path) -> None:
    """Write the slides into a site whose chapters are built, if the book has slides."""
    if not (root / SOURCE).exists():
        return
    text = (root / SOURCE).read_text(encoding="utf-8")
    text = re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL)
    target = site / SOURCE.with_suffix(".html")

    @cache
    def built(notebook: str) -> BeautifulSoup:
        page = (target.parent / notebook).with_suffix(".html")
        if not page.is_file():
            raise ValueError(f"the site has no page for {notebook}.")
        return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")

    slides, elapsed = [], 0
    for number, source in enumerate(re.split(r"(?m)^--- *$", text), start=1):
        try:
            slide, seconds = _slide(source, elapsed, built)
        except ValueError as fault:
            raise ExtensionError(
                f"{SOURCE.as_posix()}, slide {number}: {fault}"
            ) from None
        slides.append(slide)
        elapsed += seconds
    template = Template(_TEMPLATE.read_text(encoding="utf-8"))
    target.write_text(template.substitute(slides="\n".join(slides)), encoding="utf-8")


def _slide(
    source: str, start: int, built: Callable[[str], BeautifulSoup]
) -> tuple[str, int]:
    """Return a slide's HTML, and the seconds that it takes."""
    parts = _NOTES.split(source)
    if len(parts) != 3:
        raise ValueError('it must end with one note, which starts "Notes (2 min):".')
    shown, minutes, notes = parts
    seconds = round(60 * float(minutes))
    words = BeautifulSoup(_WITH_MATHS.render(shown), "html.parser")
    heading = words.find(["h1", "h2"])
    if not heading:
        raise ValueError('it must have a title, which starts "## ".')
    heading.extract()
    for formula in words.select(".math"):
        is_inline = formula.name == "span"
        formula.string = (r"\({}\)" if is_inline else r"\[{}\]").format(formula.text)
    for answer in words.select("blockquote"):
        answer["class"] = "fragment"
    exhibits = ""
    for image in words.select("img[src*='.ipynb']"):
        notebook, _, anchor = image["src"].partition("#")
        exhibit = _find(built(notebook), anchor, image["alt"], image["src"])
        if image["alt"] == "verdict":
            image.replace_with(words.new_tag("q", string=exhibit.text))
        else:
            exhibits += f'<div class="exhibit" data-prevent-swipe>{exhibit}</div>'
            image.decompose()
    for link in words.select("a[href]:not([href*='//'])"):
        link["href"] = re.sub(r"\.(ipynb|md)(?=#|$)", ".html", link["href"])
    clock = " to ".join(f"{t // 60}:{t % 60:02}" for t in (start, start + seconds))
    return (
        f'<section data-timing="{seconds}">{heading}'
        f'<div class="body"><div class="words">{words}</div>{exhibits}</div>'
        f'<aside class="notes"><p><b>{clock}</b></p>{_PROSE.render(notes)}</aside>'
        "</section>"
    ), seconds


def _find(page: BeautifulSoup, anchor: str, name: str, address: str) -> Tag:
    """Return the one thing that `name`, such as "grid" or "figure 2", means in a section."""
    named = re.fullmatch(rf"({'|'.join(_KINDS)})(?: ([1-9]))?", name)
    if not named:
        raise ValueError(f'"{name}" must be one of: {", ".join(_KINDS)}.')
    kind, place = named.groups()
    sections: dict[str, list[Tag]] = {}
    for each in page.article.select(_KINDS[kind]):
        sections.setdefault(each.find_parent("section")["id"], []).append(each)
    found = sections.get(anchor, [])
    if len(found) > 1 and not place:
        raise ValueError(f'{address} has several. Say which, as in "{kind} 2".')
    index = int(place or 1) - 1
    if index >= len(found):
        raise ValueError(
            f"there is no {name} at {address}. "
            f"That chapter's {kind}s are in: {', '.join(sections) or 'no section'}."
        )
    return found[index]
