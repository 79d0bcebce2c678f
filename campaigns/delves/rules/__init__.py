"""The rules of a delve, in plain Python. `engine.play` is the way in."""
