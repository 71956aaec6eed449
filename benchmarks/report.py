"""Timing, and printing results as Markdown tables."""

import time


def seconds(action, repeats=3):
    """The best of a few runs: noise only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
        if times[-1] > 10:  # long enough for noise not to matter
            break
    return min(times)


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(time_taken):
    return f"{1000 * time_taken:,.0f} ms"


def at_least(ratio, target):
    return f"{ratio:.1f}× (target ≥ {target}{'' if ratio >= target else ', MISSED'})"


def at_most(ratio, target):
    return f"{ratio:.1f}× (target ≤ {target}{'' if ratio <= target else ', MISSED'})"
