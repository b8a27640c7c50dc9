"""Template filters for the pages of every app."""
