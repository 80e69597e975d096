"""After Run All, any cell can be run again, and neither it nor an explorer changes."""

import pytest
from jupyter_client.manager import run_kernel
from notebook_sources import CHAPTERS, cells_of

#: Keeps the explorers of the first run, as the page of a notebook would.
WATCH = """
from votelab.teaching import explorer as _explorer
_explorers = []
class _Frames(_explorer.Frames):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        _explorers.append(self)
_explorer.Frames = _Frames
"""
REDRAW = """
for _frames in _first_run:
    _again = _frames.at([_control.start for _control in _frames.controls])
    assert _again == _frames.first, _frames.alt
"""


def printed_by(kernel, source):
    printed = []

    def collect(message):
        content = message["content"]
        printed.append(
            content.get("text") or content.get("data", {}).get("text/plain", "")
        )

    reply = kernel.execute_interactive(source, output_hook=collect, timeout=600)[
        "content"
    ]
    assert reply["status"] == "ok", f"{reply.get('evalue')}\n\n{source}"
    return "".join(printed)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_cell_can_be_run_again(chapter):
    sources = [cell.source for cell in cells_of(chapter, "code")]
    with run_kernel(kernel_name="python3") as kernel:
        printed_by(kernel, WATCH)
        first = [printed_by(kernel, source) for source in sources]
        printed_by(kernel, "_first_run = _explorers.copy()")
        # Backwards, so that no cell has its state freshly restored by an earlier one.
        for source, expected in reversed(list(zip(sources, first, strict=True))):
            assert printed_by(kernel, source) == expected, source
            printed_by(kernel, REDRAW)
