"""Rescoring a study's clips under variations of a profile."""
