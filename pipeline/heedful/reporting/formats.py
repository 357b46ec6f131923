"""A table as Markdown, LaTeX and CSV. In each, text stays text."""

import re
from collections.abc import Callable

from heedful.reporting.markdown import literal, markdown_lines
from heedful.reporting.tables import Table
from heedful.sources.export import as_cell

_LATEX = {
    **{each: f"\\{each}" for each in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
    "Ω": r"$\Omega$",
}
_ROWS_A_PAGE = 32
_FIGURE = re.compile(r"(\S+) (\[[-\d., ]+\].*)")


def as_markdown(table: Table) -> str:
    rows = _rows(table, literal, "**{}**".format)
    lines = markdown_lines(["", *map(literal, table.cells)], rows)
    return "\n".join([f"### {literal(table.title)}", "", *lines, "", literal(table.caption), ""])


def as_latex(table: Table) -> str:
    """It needs the packages booktabs and graphicx. A long table is split, to fit on pages."""
    words = "value" not in table.data
    columns = r"p{0.4\linewidth}llp{0.45\linewidth}" if words else "l" + "c" * table.cells.shape[1]
    header = ["", *map(_latex, table.cells)]
    rows = _rows(table, _latex if words else _latex_figure, r"\textbf{{{}}}".format)
    first, *body = (" & ".join(row) + r" \\" for row in [header, *rows])
    most, lines = _ROWS_A_PAGE // (2 if words else 1), []
    for start in range(0, len(body), most):
        title = _latex(table.title) + " (continued)" * bool(start)
        lines += [
            r"\begin{table}",
            r"\centering",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", first, r"\midrule", *body[start : start + most], r"\bottomrule"),
            r"\end{tabular}}",
            rf"\caption{{{title}. {_latex(table.caption)}}}",
            *[rf"\label{{tab:{table.name}}}"] * (not start),
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def as_csv(table: Table) -> str:
    return str(table.data.map(as_cell).to_csv(index=False, lineterminator="\n"))


FORMATS = {"md": as_markdown, "tex": as_latex, "csv": as_csv}


def _rows(
    table: Table, escape: Callable[[str], str], bold: Callable[[str], str]
) -> list[list[str]]:
    return [
        [
            escape(label),
            *(
                (bold if (label, at) in table.bold else str)(escape(cell))
                for at, cell in row.items()
            ),
        ]
        for label, row in table.cells.iterrows()
    ]


def _latex(text: str) -> str:
    return re.sub(r"\s", " ", text).translate(str.maketrans(_LATEX))


def _latex_figure(text: str) -> str:
    found = _FIGURE.fullmatch(text)
    return rf"{_latex(found[1])} {{\scriptsize {_latex(found[2])}}}" if found else _latex(text)
