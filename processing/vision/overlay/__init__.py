"""Drawing what the rules concluded onto a video's pictures."""
