"""Where Django looks for the site's management commands."""
