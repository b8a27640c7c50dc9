"""The demo study: clips of a drawn ward, rated by simulated raters."""
