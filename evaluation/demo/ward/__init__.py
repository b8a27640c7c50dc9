"""A seeded, drawn intensive care room seen from above, which knows its own ground truth. Start at `scene`."""
