"""The subcommands of `aura` that need Django and the database. The others are in `aura_site.commands`."""
