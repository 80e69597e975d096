"""What an audit's report says, section by section."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from . import plots
from .findings import Findings
from .parts import Block, Heading, Plot, Table
from .wording import counted, limit, listed, name_of, outcome, percent, points, verdict

_MEMBERS_LISTED = 8
_PAIRS_LISTED = 3


def describe(found: Findings) -> list[Block]:
    """Return the report, from which both its text and its HTML are made."""
    sections = {
        "Verdict": _verdict,
        "Does voting help?": _best_member,
        "Why?": _why,
        "Hard or soft?": _hard_or_soft,
        "How many members?": _sizes,
        "Which to drop?": _pruning,
        "Which are most alike?": _pairs,
        "Ties and missing votes": _ties_and_gaps,
    }
    return [
        block
        for title, section in sections.items()
        for block in (Heading(title), *section(found))
    ]


def _verdict(found: Findings) -> Iterator[Block]:
    yield verdict(found)
    members = counted(
        len(found.names), "weighted member" if found.weighted else "member"
    )
    yield (
        f"The audit covers {members} on {found.examples:,} examples, with "
        f"{counted(found.classes, 'true label')}. A point is 1% of the examples."
    )
    comparisons = {
        "vote over\nbest member": found.vote_vs_best,
        "soft vote over\nbest member": found.soft_vs_best,
        "soft vote over\nhard vote": found.soft_vs_hard,
        "pruned vote over\nfull vote": found.pruned.comparison,
    }
    made = {label: each for label, each in comparisons.items() if each is not None}
    alt = "; ".join(
        f"{label}, {limit(each.low, found)} to {limit(each.high, found)}"
        for label, each in made.items()
    )
    yield Plot(
        partial(plots.gains, comparisons=made),
        f"Gains in points, as 95% intervals beside a line at zero: {alt}.",
        height=0.7 + 0.45 * len(made),
    )


def _best_member(found: Findings) -> Iterator[Block]:
    yield outcome(found.vote_vs_best, "the vote", "the best member", found)
    yield (
        "The best member is scored on rows that its choice did not see. The table uses "
        "all the rows, which can flatter whoever comes top."
    )
    ranked = found.member_errors.argsort(kind="stable")
    rows = [[name_of(t, found), percent(found.member_errors[t], found)] for t in ranked]
    if len(rows) > _MEMBERS_LISTED:
        rows[3:-2] = [[f"… {len(rows) - 5:,} more", "…"]]
    yield Table(["member", "error"], rows)


def _why(found: Findings) -> Iterator[Block]:
    parts, baseline = found.decomposition, found.independent
    summary = (
        f"The average member errs on {percent(parts.member_error, found)}. Good "
        f"diversity (wrong votes outvoted) takes off {points(parts.good, found)} points "
        f"and bad diversity (right votes outvoted) adds {points(parts.bad, found)}, "
        f"which leaves the vote at about {percent(parts.vote_error, found)}."
    )
    yield summary
    yield Plot(partial(plots.decomposition, parts=parts), summary, height=1.9)
    simulated = f" (simulated, ± {max(100 * baseline.standard_error, 0.01):.2f} points)"
    yield (
        "Had the same members made their mistakes independently, the vote would err on "
        f"{percent(baseline.error, found)}{simulated if baseline.standard_error else ''}."
    )


def _hard_or_soft(found: Findings) -> Iterator[Block]:
    if found.soft_vs_hard is None or found.soft_vs_best is None:
        yield "Not compared. If the members give probabilities, pass probabilities=."
        return
    yield outcome(found.soft_vs_hard, "the soft vote", "the hard vote", found)
    yield outcome(found.soft_vs_best, "the soft vote", "the best member", found)


def _sizes(found: Findings) -> Iterator[Block]:
    errors = found.error_by_size
    sizes = list(errors)
    quoted = sizes if len(sizes) <= 5 else [*sizes[:-1][:: len(sizes) // 3], sizes[-1]]
    steps = ", ".join(f"{percent(errors[k], found)} with {k:,}" for k in quoted)
    summary = f"A vote of members picked at random errs on about {steps}."
    yield summary
    draw = partial(
        plots.error_by_size,
        errors=errors,
        best_member=found.vote_vs_best.rival_error,
        independent=found.independent.error,
    )
    yield Plot(draw, f"Error against the number of members. {summary}", height=2.6)


def _pruning(found: Findings) -> Iterator[Block]:
    kept, comparison = found.pruned.members, found.pruned.comparison
    chosen_on = counted(found.examples - comparison.examples, "example")
    dropped = sorted(set(range(len(found.names))) - set(kept))
    verb, named = ("drops", dropped) if len(dropped) < len(kept) else ("keeps", kept)
    yield (
        f"On {chosen_on}, greedy selection {verb} {len(named)} of the "
        f"{len(found.names):,} members: {listed(named, found)}. That pruned ensemble is "
        f"scored on the other {comparison.examples:,}."
    )
    result = outcome(comparison, "the pruned vote", "the full vote", found)
    if not (comparison.wins or comparison.loses):
        cost = limit(-comparison.low, found).lstrip("+")
        result += f" Pruning may cost up to {cost} points."
    yield result


def _pairs(found: Findings) -> Iterator[Block]:
    pairs, errors = found.pairs, found.member_errors
    first, second = np.triu_indices(len(errors), k=1)
    closest = pairs.disagreement[first, second].argsort(kind="stable")[:_PAIRS_LISTED]
    rows = []
    for s, t in zip(first[closest], second[closest], strict=True):
        shares = 1 - pairs.disagreement[s, t], pairs.double_fault[s, t]
        cells = (percent(share, found) for share in (*shares, errors[s] * errors[t]))
        rows.append([listed([s, t], found), *cells])
    yield Table(["pair", "agree", "both wrong", "by chance"], rows)
    yield "The last column is how often both would be wrong if they were independent."


def _ties_and_gaps(found: Findings) -> Iterator[Block]:
    tied, missing = (
        round(found.decomposition.tied * found.examples),
        found.missing_votes,
    )
    ties = (
        f"The vote is tied on {counted(tied, 'example')} "
        f"({percent(found.decomposition.tied, found)}), where the leading labels share "
        "the credit evenly."
    )
    gaps = (
        f"The table lacks {counted(missing.sum(), 'vote')}, and no member lacks more "
        f"than {name_of(int(missing.argmax()), found)} ({missing.max():,}). A missing "
        "vote is left out of the count, and of the errors of members and pairs. But a "
        "member that stands in for the vote earns nothing where it gave no answer."
    )
    yield " ".join(
        [
            ties if tied else "The vote is never tied.",
            gaps if missing.any() else "No vote is missing.",
        ]
    )
    for label, count in found.spelled_gaps.items():
        yield (
            f"The label {label!r} gets {counted(count, 'vote')} and is never true, so it "
            "counts as a wrong answer. If it means no vote, list it in missing=."
        )
    if found.unanswered:
        yield (
            f"No member voted on {counted(found.unanswered, 'example')}, where the vote "
            "counts as wrong."
        )
