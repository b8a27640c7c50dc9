"""People and their site-wide roles, signing in, API tokens, mail and the audit log."""
