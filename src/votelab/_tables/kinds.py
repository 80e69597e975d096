"""The families of labels, such as numbers and strings, which never equal one another."""

from numbers import Number
from typing import Any, TypeAlias

import numpy as np

from . import Array

#: An example of each family.
Kinds: TypeAlias = dict[str, Any]


def kinds_of(labels: Array) -> Kinds:
    listed = (labels if labels.dtype.kind == "O" else labels[:1]).tolist()
    if len(set(map(type, listed))) == 1:
        listed = listed[:1]
    return {_kind_of(label): label for label in reversed(listed)}


def _kind_of(label: Any) -> str:
    if isinstance(label, str):
        return "strings"
    if isinstance(label, Number | np.bool_):
        return "numbers"
    return "bytes" if isinstance(label, bytes) else "other objects"


def refuse_mixed_kinds(name: str, kinds: Kinds) -> None:
    if len(kinds) > 1:
        raise TypeError(
            f"{name} mixes {_in_words(kinds)}, which never count as the same label. "
            "Convert every column to one kind, or list in missing= what means no vote."
        )


def refuse_other_kind(name: str, own: Kinds, others: Kinds) -> None:
    refuse_mixed_kinds(name, own)
    if own and others and own.keys().isdisjoint(others):
        raise TypeError(
            f"{name} holds {_in_words(own)} but votes holds {_in_words(others)}, which "
            "never count as the same label. Convert one of them."
        )


def _in_words(kinds: Kinds) -> str:
    return " and ".join(f"{kind} ({kinds[kind]!r:.80})" for kind in sorted(kinds))
