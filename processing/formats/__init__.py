"""Tables, rounding, hashes and validation messages, with no Django, so that `vision` and commands can use them too."""
