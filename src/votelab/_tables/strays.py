"""The rule for strays: labels that are voted, but that the truth never holds."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np

from . import Array
from .labels import as_label_set, is_among

#: A closed truth has this many rows, and at most one in this many has a lone label.
ROWS_TO_CLOSE = 20
_STRAYS_NAMED, _MEMBERS_NAMED = 5, 3


def is_closed(uses: Array) -> bool:
    """Tell whether a truth is a closed set of classes, from each label's rows."""
    rows, lone = uses.sum(), np.count_nonzero(uses == 1)
    enough = rows >= ROWS_TO_CLOSE and np.count_nonzero(uses) >= 2
    return bool(enough and lone * ROWS_TO_CLOSE <= rows)


def refuse_strays(
    truth: Array,
    codes: Array,
    labels: Array,
    names: Sequence[Any],
    rows: Sequence[Any],
    *,
    is_text: bool,
) -> None:
    """Refuse any stray of a closed truth, and a true label respelled in an open one."""
    uses = np.bincount(truth, minlength=len(labels) + 1)[1:]
    if is_closed(uses):
        suspects, fault = uses == 0, "y never holds"
    elif is_text:
        suspects = _respells_a_true_label(labels, uses > 0)
        fault = "y holds only in another case or spacing"
    else:
        return
    if (strays := _voted(codes, suspects)).size:
        gaps = labels[strays - 1].tolist() if len(strays) <= _STRAYS_NAMED else "[…]"
        raise ValueError(
            f"votes holds labels that {fault}: "
            f"{_describe(strays, codes, labels, names, rows)}. y holds "
            f"{_some(list(map(repr, labels[uses > 0].tolist())), 8)}. Correct them. If "
            f"they mean no vote, pass missing={gaps}. If they are wrong answers, list "
            'every legal label in labels=[…], or pass labels="any". Drop any column '
            "that is not a member, or read a long file with member= and vote=."
        )


def refuse_illegal(
    legal: Any,
    truth: Array,
    codes: Array,
    labels: Array,
    names: Sequence[Any],
    rows: Sequence[Any],
) -> None:
    """Hold the truth and the votes to the user's own `labels=`."""
    if isinstance(legal, str):
        if legal != "any":
            raise ValueError(f'labels must be a list or "any", not {legal!r}.')
        return
    illegal = ~is_among(labels, as_label_set("labels", legal))
    if (untrue := _voted(truth, illegal)).size:
        raise ValueError(
            f"y holds {_some(list(map(repr, labels[untrue - 1].tolist())), 8)}, which "
            "labels does not list. List every legal label, the true ones too."
        )
    if (strays := _voted(codes, illegal)).size:
        raise ValueError(
            "votes holds labels that labels does not list: "
            f"{_describe(strays, codes, labels, names, rows)}. Correct them, list them "
            "in labels, or list them in missing if they mean no vote."
        )


def _respells_a_true_label(labels: Array, is_true: Array) -> Array:
    respelled = np.zeros(len(labels), bool)
    if not is_true.all():
        true, others = set(_squeezed(labels[is_true])), _squeezed(labels[~is_true])
        respelled[~is_true] = list(map(true.__contains__, others))
    return respelled


def _squeezed(labels: Array) -> Iterator[str]:
    return map("".join, map(str.split, map(str.casefold, labels.tolist())))


def _voted(codes: Array, suspects: Array) -> Array:
    """Return the codes of those of the `suspects` that `codes` holds."""
    found = np.flatnonzero(suspects) + 1
    # One pass for each suspect beats a full count until they are many.
    if len(found) <= 32:
        return np.array([code for code in found.tolist() if (codes == code).any()], int)
    return found[np.bincount(codes.ravel("K"), minlength=found[-1] + 1)[found] > 0]


def _describe(
    strays: Array,
    codes: Array,
    labels: Array,
    names: Sequence[Any],
    rows: Sequence[Any],
) -> str:
    """Say who gave each stray, how often, and where it first appears."""
    described = []
    for code in strays[:_STRAYS_NAMED].tolist():
        given = codes == code
        members = [f"member {name!r}" for name in compress(names, given.any(axis=0))]
        times = "once" if given.sum() == 1 else f"{given.sum():,} times"
        described.append(
            f"{labels[code - 1 : code].tolist()[0]!r:.80} ({times}, from "
            f"{_some(members, _MEMBERS_NAMED)}, first in row "
            f"{list(rows)[given.any(axis=1).argmax()]!r})"
        )
    return _some(described + [""] * (len(strays) - len(described)), _STRAYS_NAMED)


def _some(items: list[str], most: int) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(item[:400] for item in items[:most]) + more
