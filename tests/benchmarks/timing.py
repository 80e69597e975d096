"""Timing calls side by side, and reporting them against their targets."""

import time


def best_seconds(*calls, budget=1.0):
    """Return each call's quickest time. Calls take turns, so that drift hits all alike."""
    best = [float("inf")] * len(calls)
    deadline, rounds = time.perf_counter() + budget, 0
    while rounds < 3 or time.perf_counter() < deadline:
        rounds += 1
        for i, call in enumerate(calls):
            if rounds > 1 and best[i] > 2:
                continue
            start = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def duration(seconds):
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return "0 s"


def heading(title):
    print(f"\n### {title}\n\n| Case | Measured | Target | Met |\n|---|---|---|---|")


def report(case, measured, target="", met=None):
    verdict = {None: "", True: "yes", False: "**no**"}[
        None if met is None else bool(met)
    ]
    print(f"| {case} | {measured} | {target} | {verdict} |", flush=True)


def race(case, ours, peer, forms, wanted=2):
    """Time `ours` beside the quickest of the `forms` in which a peer can be used."""
    own, *others = best_seconds(ours, *forms)
    measured = (
        f"{duration(own)}; {peer} {duration(min(others))}: {min(others) / own:.1f}×"
    )
    report(
        case,
        measured,
        f"{wanted}×" if wanted else "",
        wanted and min(others) / own >= wanted,
    )


def within(case, seconds, limit):
    report(case, duration(seconds), f"under {duration(limit)}", seconds < limit)
