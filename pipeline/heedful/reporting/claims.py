"""The table of the two papers' findings."""

import pandas as pd

from heedful.reporting.claims_focus import focus_findings
from heedful.reporting.claims_order import order_findings
from heedful.reporting.stored import Stored
from heedful.reporting.tables import Table


def claims_table(stored: Stored) -> Table:
    findings = pd.DataFrame(map(vars, [*focus_findings(stored), *order_findings(stored)]))
    caption = (
        f"{stored.origin} A claim is confirmed if every comparison that it implies holds by a"
        " paired test at 95%, and refuted if one goes the other way, corrected for their number."
        " The evidence is the weakest comparison, with its interval and number of inputs; above 0"
        " is for the claim."
    )
    cells = findings.set_index(findings.claim.mask(findings.claim.duplicated(), "").rename(None))
    data = findings.assign(preset=stored.preset)
    return Table(
        "claims", "Claims", "The papers' claims", caption, cells.drop(columns="claim"), data
    )
