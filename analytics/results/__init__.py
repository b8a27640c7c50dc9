"""A study's numbers, typed. `schema` has the types, and `study` puts them together."""
