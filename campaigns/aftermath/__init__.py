"""The end of a fight: what it cost the roster, and what it won."""
