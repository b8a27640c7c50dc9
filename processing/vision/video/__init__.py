"""Reading and writing video, blurring it for privacy, and finding the movement in a long recording."""
