"""Storing, streaming and deleting files, receiving uploads in pieces, and writing many rows at once."""
