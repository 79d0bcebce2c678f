"""What a figure does in its turn."""
