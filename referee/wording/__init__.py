"""Turns the engine's keys and numbers into the sentences that pages show."""
