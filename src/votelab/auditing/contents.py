"""What an audit's report says. A section with nothing to say is left out."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

import numpy as np

from . import plots
from .findings import VOTE, Findings
from .members import FEWEST_SHARED_ROWS
from .parts import Block, Code, Heading, Plot, Table
from .rivals import BEST_MEMBER
from .rules import MOST_ROWS_PRUNED_ON, MOST_VOTES_STACKED
from .wording import (
    counted,
    is_useless,
    label,
    limit,
    listed,
    percent,
    shown,
    the,
    verdict,
)

_ROWS_LISTED = 8


def describe(found: Findings, code: str) -> list[Block]:
    """Return the report, from which both its text and its HTML are made."""
    sections = {
        "Verdict": _verdict(found, code),
        "The rivals": _rivals(found),
        "Why the vote scores as it does": _why(found),
        "The true classes": _classes(found),
        "The members": _members(found) if found.rules else _estimates(found),
        "The most alike": _pairs(found),
        "The table": _table(found),
    }
    written = {title: list(blocks) for title, blocks in sections.items()}
    return [
        b
        for title, blocks in written.items()
        if blocks
        for b in (Heading(title), *blocks)
    ]


def _verdict(found: Findings, code: str) -> Iterator[Block]:
    yield verdict(found)
    if not is_useless(found):
        yield Code(f"{code}  # For new rows.")
    if found.decomposition:
        error = found.decomposition.vote_error
        each = (f"{name} {percent(c.error, found)}" for name, c in found.rules.items())
        yield Plot(
            partial(plots.rivals, rules=found.rules, vote_error=error),
            f"Each rival's error and interval, beside the vote's {percent(error, found)}: "
            f"{', '.join(each)}.",
            height=0.8 + 0.27 * len(found.rules),
        )


def _rivals(found: Findings) -> Iterator[Block]:
    if not found.decomposition:
        return
    rows = {VOTE: [percent(found.decomposition.vote_error, found), ""]}
    for name, each in found.rules.items():
        interval = f"{limit(-each.high, found)} to {limit(-each.low, found)}"
        rows[name] = [percent(each.error, found), interval]
    balanced = dict(found.balanced_errors)
    if found.vote_vs_constant:
        always = f"always {label(found.commonest_label)}"
        rows[always] = [percent(found.vote_vs_constant.rival_error, found), ""]
        balanced |= {always: 1 - 1 / found.classes} if balanced else {}
    for name, error in balanced.items():
        rows[name].append(percent(error, found))
    header = ["rule", "error", "minus the vote's", *["balanced"] * bool(balanced)]
    yield Table(header, [[name, *cells] for name, cells in rows.items()])
    yield " ".join(_notes_on_rivals(found))


def _notes_on_rivals(found: Findings) -> Iterator[str]:
    yield (
        "The intervals hold together, 95 times in 100. A rule that learns from the truth "
        "is scored on rows that it did not see. To earn a change, it must be shown to "
        "beat both the vote and any one fixed answer"
        + (", at no cost in balanced error." if found.balanced_errors else ".")
    )
    scored = found.examples - found.without_truth
    if (best := found.rules.get(BEST_MEMBER)) and best.examples < scored:
        yield f"The best member is compared on the {best.examples:,} rows that it answered."
    if constant := found.constant_members:
        names = listed(shown(found.names[t]) for t in constant[:_ROWS_LISTED])
        yield f"A member with only one answer is no rival: {names}."
    if pruned := found.pruned:
        kept = listed(shown(found.names[t]) for t in pruned.members[:_ROWS_LISTED])
        more = len(pruned.members) - _ROWS_LISTED
        kept += f", with {more:,} more" * (more > 0)
        yield f"Given all the rows, pruning keeps {kept}."
        if not pruned.steady:
            fewest, most = pruned.sizes
            sizes = f", from {fewest} to {most} of them" * (fewest < most)
            yield (
                "That choice is not stable, so it is not advised: with some rows held "
                f"out it keeps other members{sizes}, and the error above is theirs."
            )
        if pruned.most_tried < len(found.names) - len(constant) - 1:
            yield f"It tried sizes up to {pruned.most_tried:,}."
        if scored > MOST_ROWS_PRUNED_ON:
            yield f"It chose on at most {MOST_ROWS_PRUNED_ON:,} rows."
    votes = scored * len(found.names) - found.missing_votes.sum()
    if "stacking" in found.rules and votes > MOST_VOTES_STACKED:
        yield f"Stacking learned from about {MOST_VOTES_STACKED:,} votes."
    for name, reason in found.left_out.items():
        yield f"{the(name)[0].upper()}{the(name)[1:]} is left out: {reason}."


def _why(found: Findings) -> Iterator[Block]:
    if not (parts := found.decomposition) or not found.independent:
        return
    terms = parts.member_error, parts.good, parts.bad, parts.vote_error
    error, good, bad, vote = written = [percent(term, found) for term in terms]
    e, g, b, v = (Decimal(each[:-1]) for each in written)
    yield (
        "Member error, less good diversity (wrong votes outvoted), plus bad diversity "
        f"(right votes outvoted), is the vote's error: {error} − {good} + {bad} "
        f"{'=' if e - g + b == v else '≈'} {vote}."
    )
    baseline, errors, hard = (
        found.independent,
        found.error_by_size,
        "hard " * found.soft,
    )
    said = (
        f"Had the members erred independently, their {hard}vote would err on "
        f"{'about ' * (baseline.standard_error > 0)}{percent(baseline.error, found)}."
    )
    if len(sizes := list(errors)) > 1:
        quoted = (
            sizes if len(sizes) <= 5 else [*sizes[:-1][:: len(sizes) // 3], sizes[-1]]
        )
        steps = listed(f"{percent(errors[k], found)} with {k:,}" for k in quoted)
        said += (
            f" Taking only some of each row's {hard}votes, it errs on about {steps}."
        )
    yield said


def _classes(found: Findings) -> Iterator[Block]:
    errors = found.class_errors
    rows = [
        [label(each), f"{found.class_sizes[each]:,}", percent(errors[each], found)]
        for each in sorted(errors, key=errors.__getitem__)
    ]
    if rows:
        yield Table(["class", "examples", "vote's error"], _shortened(rows))


def _members(found: Findings) -> Iterator[Block]:
    if found.member_errors is None or found.member_intervals is None:
        return
    answered = found.examples - found.without_truth - found.missing_votes
    rows = [
        [
            shown(found.names[t]),
            f"{answered[t]:,}",
            percent(found.member_errors[t], found),
            " to ".join(percent(each, found) for each in found.member_intervals[t])
            if answered[t]
            else "–",
        ]
        for t in found.member_intervals[:, 1].argsort(kind="stable")
    ]
    yield Table(["member", "answered", "error", "95% interval"], _shortened(rows))
    yield (
        "Each is scored on the rows that it answered, and ranked by the top of its "
        "interval. Whoever comes first may owe something to luck."
    )


def _estimates(found: Findings) -> Iterator[Block]:
    yield (
        f"On the average row, {percent(found.dissent, found)} of the votes differ from "
        "the winner. Whatever the truth, a hard vote can take no more than that off "
        "the members' error."
    )
    if (errors := found.estimated_errors) is None:
        yield "Each member's error cannot be estimated from these votes."
        return
    answered = found.examples - found.missing_votes
    rows = [
        [shown(found.names[t]), f"{answered[t]:,}", percent(errors[t], found)]
        for t in errors.argsort(kind="stable")
    ]
    yield Table(["member", "answered", "estimated error"], _shortened(rows))
    yield (
        "Dawid–Skene estimates these from agreement alone. It assumes that the members "
        "are mostly better than chance, and err independently on each class. Members who "
        "share mistakes look better than they are. Find the truth for some rows to check."
    )


def _pairs(found: Findings) -> Iterator[Block]:
    if not found.alike:
        yield f"Left out: no two members answered {FEWEST_SHARED_ROWS} of the same rows."
    else:
        rows = [
            [
                listed(shown(found.names[t]) for t in pair.members),
                f"{pair.examples:,}",
                *(
                    percent(share, found)
                    for share in pair[2:][: 3 if found.rules else 1]
                ),
            ]
            for pair in found.alike
        ]
        header = ["pair", "rows", "agree", "both wrong", "if independent"]
        yield Table(header[: len(rows[0])], rows)
    if strays := found.shared_strays:
        each = (
            f"{label(stray)} ({counted(n, 'example')})" for stray, n in strays.items()
        )
        yield (
            "Of the answers that are never true, two members or more most often share "
            f"{listed(each)}."
        )


def _table(found: Findings) -> Iterator[Block]:
    scored = found.examples - found.without_truth
    members = counted(len(found.names), "weighted " * found.weighted + "member")
    kind = "soft" if found.soft else "hard"
    facts = [f"This is the {kind} vote of {members}, on {found.examples:,} examples."]
    if scored and found.without_truth:
        facts.append(f"Every figure is for the {scored:,} whose truth is known.")
    if found.groups:
        facts.append(
            f"Intervals and splits keep together each of {found.groups:,} groups."
        )
    if found.tied:
        facts.append(f"It ties on {percent(found.tied, found)}, and splits the credit.")
    if gaps := int(np.sum(found.missing_votes)):
        facts.append(
            f"The table lacks {counted(gaps, 'vote')}; a gap is not a mistake."
        )
    if found.unanswered:
        facts.append(
            f"No member voted on {counted(found.unanswered, 'example')}, where the vote "
            "earns nothing."
        )
    for word, count in found.spelled_gaps.items():
        facts.append(
            f"{word!r} gets {counted(count, 'vote')} and is never true. If it means no "
            "vote, list it in missing=."
        )
    yield " ".join(facts)


def _shortened(rows: list[list[str]]) -> Sequence[Sequence[str]]:
    if len(rows) <= _ROWS_LISTED + 2:
        return rows
    return [
        *rows[:3],
        [f"… {len(rows) - 6:,} more", *[""] * len(rows[0][1:])],
        *rows[-3:],
    ]
