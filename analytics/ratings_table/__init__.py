"""Ratings from another tool, as a long or a wide table. No Django, so that `aura agreement` needs no site."""
