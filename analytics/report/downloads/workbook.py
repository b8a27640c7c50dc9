"""The report as a workbook, with a sheet a section."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Font, PatternFill

from ..blocks import Number, Table
from ..document import Document

BOLD, TITLE, NOTE = Font(bold=True), Font(bold=True, size=13, color="0B6B6F"), Font(italic=True, color="55666F")
HEADER_FILL = PatternFill("solid", fgColor="E2F1F0")


def report_workbook(document: Document) -> bytes:
    """The XLSX file. It has no charts, and each figure is a number that is only displayed rounded."""
    book = Workbook()
    book.remove(book.active)
    for section in document.sections:
        sheet = book.create_sheet(re.sub(r"[\x00-\x1f\\*?:/\[\]']", "", section.title)[:28])
        for column, width in zip("ABCDEFGHI", (36, 24, *[17] * 7), strict=True):
            sheet.column_dimensions[column].width = width
        _append(sheet, [document.title], font=TITLE)
        _append(sheet, [f"{document.subtitle}. {document.warning}"], font=NOTE)
        for table in (block for block in section.blocks if isinstance(block, Table)):
            sheet.append([])
            _append(sheet, [table.title], font=BOLD)
            _append(sheet, table.header, font=BOLD, fill=HEADER_FILL)
            for row in table.rows:
                _append(sheet, row)
            _append(sheet, [table.note], font=NOTE)
        for paragraph in section.text:
            sheet.column_dimensions["A"].width = 120
            _append(sheet, [paragraph], alignment=Alignment(wrap_text=True))
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _append(sheet: Any, texts: Iterable[str], **style: Any) -> None:
    cells = [_cell(sheet, text) for text in texts]
    for cell in cells:
        for name, value in style.items():
            setattr(cell, name, value)
    sheet.append(cells)


def _cell(sheet: Any, text: str) -> Cell:
    if isinstance(text, Number):
        cell = Cell(sheet, value=text.value)
        cell.number_format = _number_format(text)
    else:
        cell = Cell(sheet, value=ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type = "s"  # Otherwise a text that starts with "=" would be a formula.
    return cell


def _number_format(text: str) -> str:
    """The spreadsheet's format that shows as many decimals as the text does, such as "0.0%" for "12.5%"."""
    _, point, decimals = text.removesuffix("%").partition(".")
    unit = "%" if text.endswith("%") else ""
    return f"0{point}{'0' * len(decimals)}{unit}"
