"""A campaign's spellbook: the stock spells, powers and conditions, and its own."""
