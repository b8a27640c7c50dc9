import json
from pathlib import Path
from typing import Any

import typst

TEMPLATE = Path(__file__).with_name("report.typ")


def report_pdf(layout: dict[str, Any]) -> bytes:
    """Text goes in as JSON, which Typst never reads as markup."""
    return typst.compile(str(TEMPLATE), sys_inputs={"report": json.dumps(layout)})
