"""The subcommands of `aura` that start without Django. Each has a `main(arguments)` that returns the exit status."""
