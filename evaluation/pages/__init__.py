"""The pages of researchers and raters. They are thin, and call the actions in `design`, `raters` and `rating`."""
