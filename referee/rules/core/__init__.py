"""Questions about a fight, and the one way from an attack to harm."""
