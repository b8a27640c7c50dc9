"""A rater's work: what each step shows, and the saving of answers."""
