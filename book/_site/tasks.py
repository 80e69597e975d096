"""Turning a chapter's plain questions and exercise cells into ones that answer back."""

import re
from functools import cache
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag

_CHECK = re.compile(r'\s*vl\.check\("([\d.]+)", (\w+)\)\s*')
_CONTROLS = """
<div class="controls pst-js-only">
<button type="button" class="check">Check</button>
<button type="button" class="stop" hidden>Stop</button>
<button type="button" class="reset">Reset</button>
<small>You have <code>np</code> and <code>vl</code>.<span class="keys"> Ctrl+Enter checks.
Esc, then Tab, leaves the editor.</span></small></div>
<pre class="printed" hidden></pre><progress aria-label="Loading Python" hidden></progress>
<p role="status"></p>"""


@cache
def tasks_of(notebook: Path) -> dict[str, list[str]]:
    """List the numbers of a chapter's questions and checked exercises."""
    text = "\n".join(cell.source for cell in nbformat.read(notebook, 4).cells)
    asked = re.findall(r"^\*\*Question (\d+)\.", text, re.MULTILINE)
    return {
        "questions": [f"{int(notebook.stem[:2])}.{number}" for number in asked],
        "exercises": [number for number, _ in _CHECK.findall(text)],
    }


def add_choices(page: BeautifulSoup, numbers: list[str]) -> None:
    """Give each question radio buttons. Its Answer stays, for print and as the reasons."""
    answers = [each.parent for each in page.find_all("summary", string="Answer")]
    for number, answer in zip(numbers, answers, strict=True):
        options = answer.find_previous_sibling("ul")
        opening = options.find_previous("strong", string=re.compile("^Question")).parent
        opening["id"] = f"question-{number.replace('.', '-')}"
        question = opening.wrap(page.new_tag("div", attrs={"class": "question"}))
        question.attrs |= {
            "data-question": number,
            "role": "group",
            "aria-labelledby": opening["id"],
        }
        while answer.parent is not question:
            question.append(question.next_sibling)
        reasons = answer.ul.find_all("li", recursive=False)
        for option, reason in zip(options.find_all("li"), reasons, strict=True):
            letter, says = re.fullmatch(r"\((\w)\) (.*)", reason.strong.text).groups()
            _add_radio(page, option, number, letter)
            reason.attrs = {
                "data-option": letter,
                "data-right": says.startswith("Yes") * 1,
            }
        answer.insert_before(page.new_tag("div", role="status"))


def _add_radio(page: BeautifulSoup, option: Tag, number: str, letter: str) -> None:
    radio = {"type": "radio", "name": f"question-{number}", "value": letter}
    option.p.name = "span"
    label = option.span.wrap(page.new_tag("label"))
    label.insert(0, page.new_tag("input", attrs=radio | {"autocomplete": "off"}))


def add_editors(page: BeautifulSoup) -> None:
    """Mark each exercise's cell for exercises.js. Its code stays, for print."""
    for cell in page.select(".cell.tag_exercise"):
        blank, number, name, _ = _CHECK.split(cell.pre.text)
        cell.select_one(".cell_output").decompose()
        cell["class"].append("exercise")
        cell.attrs |= {"data-exercise": number, "data-name": name, "data-blank": blank}
        cell.append(BeautifulSoup(_CONTROLS, "html.parser"))
