"""Everything that looks at pixels. It imports no Django, so the commands and the workers share it."""
