"""The scene detector, which finds the bed, staff, devices and patient in blurred footage, and its training."""
