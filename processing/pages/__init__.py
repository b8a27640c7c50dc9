"""The researchers' pages for the library, profiles and scene models. They call the actions, which own the rules."""
