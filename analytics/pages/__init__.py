"""The report's pages, and the statistics tools."""
