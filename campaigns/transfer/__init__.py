"""A whole campaign as one JSON file."""
