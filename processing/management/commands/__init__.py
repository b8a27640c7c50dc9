"""The commands that import the published data set and that run housekeeping."""
