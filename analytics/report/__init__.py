"""One document made from a study's results, and shown as a page or a file."""
