"""The video library, the background jobs that analyse it, their runs, and the storage and streaming of their files."""
