"""Backing a whole site up to one zip, and restoring it onto any database and storage."""
