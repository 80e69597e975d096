"""Print the built site as one PDF, with contents, bookmarks and working links."""

import io
import posixpath
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import browsing
from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser, sync_playwright
from pypdf import PdfReader

PDF = browsing.ROOT / "_build" / "good-and-bad-diversity.pdf"
TITLE = "Good and Bad Diversity"
SUBTITLE = "Why majority-vote ensembles work, and when they fail"
FOOTER = '<p style="width: 100%; text-align: center; font-size: 9px"><span class="pageNumber">'


def read(name: str) -> BeautifulSoup:
    return BeautifulSoup(
        (browsing.SITE / name).read_text(encoding="utf-8"), "html.parser"
    )


def anchor(name: str, fragment: str = "") -> str:
    return f"{Path(name).stem}--{fragment}"


def article_of(name: str) -> Tag:
    """Return a page's text, with its links pointing into the one joined document."""
    article = read(name).select_one("article.bd-article")
    for unprinted in article.select(
        "script, .headerlink, details.hide, .toctree-wrapper, .pst-js-only"
    ):
        unprinted.decompose()
    for target in article.select("[id]:not(svg *)"):
        target["id"] = anchor(name, target["id"])
    for image in article.select("img"):
        image["src"] = posixpath.join("/", posixpath.dirname(name), image["src"])
        del image["loading"]
    for link in article.select("a[href]"):
        address = urlsplit(link["href"])
        if not address.scheme:
            page = (
                posixpath.join(posixpath.dirname(name), address.path)
                if address.path
                else name
            )
            if posixpath.normpath(page) in browsing.pages():
                link["href"] = "#" + anchor(page, address.fragment)
            else:
                link.unwrap()
    article["id"] = anchor(name)
    return article


def whole_book(shell: str, articles: Sequence[Tag], numbers: Sequence[int]) -> str:
    """Put the contents and the articles under the styles and scripts of page `shell`."""
    head = read(shell).head
    head.title.string = TITLE
    for script in head.select("script[src]:not([src*=mathjax])"):
        script.decompose()
    contents = "".join(
        f'<li><a href="#{article["id"]}">{article.h1.decode_contents()}</a>'
        f"<span>{number}</span>"
        for article, number in zip(articles, numbers, strict=True)
    )
    return (
        f'<!doctype html><html lang="en" data-theme="light">{head}<body class="whole-book">'
        f"<header><h1>{TITLE}</h1><p>{SUBTITLE}</p><ol>{contents}</ol></header>"
        f'<main class="bd-content">{"".join(map(str, articles))}</main>'
    )


def printed(browser: Browser, address: str, html: str) -> bytes:
    # Equations are broken to fit the window, so it must be as wide as the printed text.
    page = browser.new_page(viewport={"width": 627, "height": 900})
    page.route(
        address, lambda route: route.fulfill(body=html, content_type="text/html")
    )
    page.set_default_timeout(300_000)
    browsing.open_unfolded(page, address)
    pdf = page.pdf(
        format="A4",
        margin=dict.fromkeys(["top", "bottom", "left", "right"], "22mm"),
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=FOOTER,
        print_background=True,
        outline=True,
        tagged=True,
    )
    page.close()
    return pdf


def print_book(browser: Browser, site: str, names: Sequence[str]) -> bytes:
    """Print twice: the first printing gives the page numbers for the contents."""
    articles = [article_of(name) for name in names]
    shell = next(name for name in names if "chapters/" in name)
    draft = printed(
        browser, site + shell, whole_book(shell, articles, [0] * len(names))
    )
    reader = PdfReader(io.BytesIO(draft))
    numbers = [
        reader.get_destination_page_number(
            reader.named_destinations[f"/{anchor(name)}"]
        )
        + 1
        for name in names
    ]
    return printed(browser, site + shell, whole_book(shell, articles, numbers))


if __name__ == "__main__":
    with sync_playwright() as playwright, browsing.serve() as site:
        try:
            PDF.write_bytes(
                print_book(browsing.launch(playwright), site, browsing.pages())
            )
        except browsing.NoChromium as advice:
            raise SystemExit(advice) from None
    print(f"Wrote {PDF.relative_to(browsing.ROOT)}")
