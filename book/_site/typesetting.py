"""Keeping together what a browser would split at the end of a line."""

import re

from bs4 import BeautifulSoup, NavigableString

#: Between a sum and the fraction in front of it, or at a sign inside short brackets.
_POOR_BREAK = re.compile(r"(?=\\sum)|(?<= )(?=[-+] [^()]{1,20}\))")


def keep_together(page: BeautifulSoup) -> None:
    for formula in page.select("span.math"):
        before, after = formula.previous_sibling, formula.next_sibling
        group = formula.wrap(page.new_tag("span", attrs={"class": "unbroken"}))
        group.insert(0, _cut(before, r"[(“]*\Z"))
        group.append(_cut(after, r"\A\S*"))
    for equation in page.select("div.math"):
        equation.string = _POOR_BREAK.sub(r"\\nobreak ", equation.text)
    for text in page.find_all(string=re.compile(" ± ")):
        if text.parent.name in ("p", "li"):
            text.replace_with(text.replace(" ± ", "\N{NBSP}±\N{NBSP}"))


def _cut(neighbour: object, pattern: str) -> str:
    """Take the punctuation that touches a formula out of the text beside it."""
    if type(neighbour) is not NavigableString:
        return ""
    found = re.search(pattern, neighbour)[0]
    neighbour.replace_with(re.sub(pattern, "", neighbour))
    return found
