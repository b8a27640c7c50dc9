"""The report as a PDF, typeset by Typst from `report.typ`."""

import json
from importlib.metadata import distribution
from pathlib import Path

import typst

from ..document import Document

TEMPLATE = Path(__file__).with_name("report.typ")
KOREAN_FONTS = str(distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts"))
CHART_FONTS = str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf"))


def report_pdf(document: Document) -> bytes:
    """The PDF file. Text goes in as JSON, which Typst never reads as markup."""
    content = json.dumps(document, default=vars)
    return typst.compile(str(TEMPLATE), sys_inputs={"report": content}, font_paths=[KOREAN_FONTS, CHART_FONTS])
