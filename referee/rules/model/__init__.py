"""Data with no rules: the state, commands, prompts, records and dice."""
