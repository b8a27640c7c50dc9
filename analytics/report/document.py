"""A whole report, in reading order. The page, the PDF, the workbook and the bundle are all made from this."""

from dataclasses import dataclass
from datetime import datetime

from ..results.study import Report
from .blocks import Chart, Section, notes
from .definitions import outdated_warning
from .methods import methods_section, simulation_warning
from .performance import performance_sections
from .ratings import ratings_section, sample_section, suggestions_section
from .reliability import reliability_section
from .robustness import robustness_section


@dataclass(frozen=True)
class Document:
    """A report as words, tables and charts, with nothing left to compute."""

    title: str
    subtitle: str
    warning: str
    has_simulated_raters: bool
    sections: list[Section]


def lay_out(report: Report, *, with_free_text: bool) -> Document:
    """The report's document, without the tables and sections that have nothing to show."""
    results = report.results
    sections = [
        *performance_sections(results),
        ratings_section(results),
        reliability_section(results),
        *(robustness_section(results, analysis) for analysis in results.sweeps),
        sample_section(results),
    ]
    if with_free_text:
        sections.append(suggestions_section(report))
    sections.append(methods_section(results))
    for section in sections:
        section.blocks[:] = [block for block in section.blocks if isinstance(block, Chart) or block.rows]
    flow, made_at = results.flow, datetime.fromisoformat(results.made_at)
    return Document(
        title=results.name,
        subtitle=f"{flow.clips} clips · {flow.raters_with_answers} raters · {made_at:%Y-%m-%d %H:%M} UTC",
        warning=notes(simulation_warning(results), outdated_warning(results)),
        has_simulated_raters=bool(results.simulated_raters),
        sections=[section for section in sections if section.blocks or section.text],
    )
