"""The site's build, on a two-page book with the real settings and a copy of the package."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from notebook_sources import CHAPTERS, ROOT, cells_of

ADDRESS = "https://github.com/owner/repository"


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """The chapter's page and download: as set up, then with a change to the package."""
    book = tmp_path_factory.mktemp("book")
    shutil.copytree(ROOT / "book" / "_site", book / "book" / "_site", symlinks=True)
    for name in ["pyproject.toml", "README.md"]:
        shutil.copy(ROOT / name, book)
    shutil.copytree(ROOT / "src", book / "src")
    (book / "_toc.yml").write_text(
        "format: jb-book\nroot: intro\nchapters:\n- file: chapter"
    )
    (book / "intro.md").write_text("# Introduction")
    cells = [
        nbformat.v4.new_markdown_cell("# Chapter"),
        cells_of(CHAPTERS[0])[1],
        nbformat.v4.new_code_cell(
            "import votelab as vl\n"
            "print(getattr(vl, 'edition', 'first'), end='', flush=True)\n"
            "print('-edition')"
        ),
    ]
    metadata = nbformat.read(CHAPTERS[0], as_version=4).metadata
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), book / "chapter.ipynb"
    )

    def build(address):
        settings = (ROOT / "_config.yml").read_text(encoding="utf-8").splitlines()
        settings = [
            f'  url: "{address}"' if line.startswith("  url:") else line
            for line in settings
        ]
        (book / "_config.yml").write_text("\n".join(settings), encoding="utf-8")
        subprocess.run(
            [
                sys.executable,
                "-c",
                "from jupyter_book.cli.main import main; main()",
                "build",
                "-W",
                ".",
            ],
            cwd=book,
            env=os.environ | {"PYTHONPATH": str(book / "src")},
            check=True,
        )
        site = book / "_build" / "html"
        return [
            (site / name).read_text("utf-8")
            for name in ["chapter.html", "_sources/chapter.ipynb"]
        ]

    first = build("")
    with (book / "src" / "votelab" / "__init__.py").open("a") as package:
        package.write("edition = 'second'\n")
    return {"first": first, "edited": build(""), "published": build(ADDRESS)}


def test_a_change_to_the_package_reruns_the_notebooks(builds):
    assert "first-edition" in builds["first"][0]
    assert "second-edition" in builds["edited"][0]


def test_without_an_address_nothing_links_to_one(builds):
    page, download = builds["first"]
    assert "%pip install votelab-" in download and "Run All Cells" not in page
    assert "mybinder" not in page
    assert "github.com" not in page


def test_an_address_adds_binder_and_completes_the_install_command(builds):
    page, download = builds["published"]
    assert (
        "mybinder.org/v2/gh/owner/repository/main?urlpath=lab/tree/chapter.ipynb"
        in page
    )
    assert f"%pip install git+{ADDRESS}" in download
    assert "https://owner.github.io/repository/_static/preview.png" in page
