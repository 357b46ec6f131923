"""Deciding a claim from differences that it says are positive."""

from collections.abc import Mapping
from dataclasses import dataclass

from heedful.reporting.paired import Difference


@dataclass(frozen=True)
class Finding:
    claim: str
    on: str
    verdict: str
    evidence: str


def decide(claim: str, on: str, gaps: Mapping[str, Difference | None]) -> Finding:
    """Confirmed if all were measured and are significantly positive; refuted if any is negative.

    One negative difference is enough, so that test is corrected for their number.
    """
    made = {name: gap for name, gap in gaps.items() if gap}
    if not made:
        return Finding(claim, on, "not tested", "")
    against = [name for name, gap in made.items() if gap.sign(len(made)) < 0]
    weakest = against[0] if against else min(made, key=lambda name: made[name].interval()[0])
    low, high = made[weakest].interval()
    reach = f"[{low:.3f}, {high:.3f}]" if high - low < float("inf") else "on too few examples"
    evidence = f"{weakest}: {made[weakest].value:+.3f} {reach}, n={made[weakest].groups}"
    if against:
        return Finding(claim, on, "refuted", evidence)
    if len(made) < len(gaps):
        return Finding(
            claim, on, "undecided", f"{evidence}; {len(made)} of {len(gaps)} comparisons were run"
        )
    return Finding(claim, on, "confirmed" if low > 0 else "undecided", evidence)
