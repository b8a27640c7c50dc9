"""What makes the apps one site: settings, URLs, the `aura` command, the launcher, health checks and backups."""
