"""The REST endpoints for studies, their raters and their ratings."""
