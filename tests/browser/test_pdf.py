import io

import browsing
from print_pdf import print_book
from pypdf import PdfReader


def test_the_pdf_has_true_contents_typeset_maths_grids_and_questions(browser, site):
    pdf = print_book(browser, site, browsing.pages()[:3])
    pages = [
        " ".join(page.extract_text().split())
        for page in PdfReader(io.BytesIO(pdf)).pages
    ]
    for title in ["1. Three voters", "2. Independent voters"]:
        number = next(
            n for n, text in enumerate(pages, start=1) if text.startswith(title)
        )
        assert f"{title} {number}" in pages[0]
    for printed in [
        "The vote is right on 6 of 10",
        "Question 1.",
        "(a) No.",
        "return ...",
    ]:
        assert printed in " ".join(pages)
    assert "Ctrl+Enter" not in " ".join(pages)
    assert "\\frac" not in " ".join(pages)
