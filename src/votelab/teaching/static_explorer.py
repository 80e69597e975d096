"""An explorer as HTML with every frame drawn in advance, for the site's explorer.js."""

import json
import re
from html import escape
from itertools import product

from ..drawing.svg import picture
from .controls import Control
from .frames import Frames


def static_explorer(frames: Frames) -> str:
    """Return the controls, the starting frame, and all the frames as JSON.

    Frames are listed with the last control changing fastest. Most of a frame is axes
    and labels that the others repeat, so each is a list of numbers of shared pieces.
    """
    number_of: dict[str, int] = {}
    drawings, readouts = [], []
    for positions in product(*(range(len(each.values)) for each in frames.controls)):
        frame = frames.at(positions)
        pieces = re.split(r"(?=<g>)", frame.svg)
        drawings.append([number_of.setdefault(each, len(number_of)) for each in pieces])
        readouts.append(frame.readout)
    data = {
        "captions": [control.captions for control in frames.controls],
        "pieces": list(number_of),
        "drawings": drawings,
        "readouts": readouts,
    }
    # With no "<" left, no label can close the script element.
    packed = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return (
        '<div class="explorer" role="group" aria-label="Explorer">'
        f'<div class="controls">{"".join(map(_field, frames.controls))}</div>'
        f"{picture(frames.first.svg, frames.alt)}"
        f'<p class="readout" role="status">{escape(frames.first.readout)}</p>'
        f'<script type="application/json">{packed}</script></div>'
    )


def _field(control: Control) -> str:
    """A native control, disabled until the script that drives it has loaded."""
    captions = [escape(caption) for caption in control.captions]
    if control.is_slider:
        field = (
            f'<input type="range" min="0" max="{len(captions) - 1}" value="{control.start}"'
            ' autocomplete="off" disabled>'
            f'<span class="value" aria-hidden="true">{captions[control.start]}</span>'
        )
    else:
        options = "".join(
            f'<option value="{i}"{" selected" * (i == control.start)}>{caption}</option>'
            for i, caption in enumerate(captions)
        )
        field = f'<select autocomplete="off" disabled>{options}</select>'
    return f"<label><span>{escape(control.label)}</span>{field}</label>"
