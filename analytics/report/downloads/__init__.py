"""The report's document as a PDF, a workbook or a publication bundle."""
