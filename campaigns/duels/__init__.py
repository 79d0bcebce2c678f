"""Building Minimal Melee Combat fighters, and setting them to duel."""
