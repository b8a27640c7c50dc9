"""A study's raters: their invitation, the assignment of their clips, their progress and their withdrawal."""
