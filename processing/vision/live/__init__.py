"""Alarms from a camera's stream, while it runs."""
