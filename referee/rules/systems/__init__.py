"""How an attack is resolved: man to man, on a d20, as a duel, between units, or by an engine."""
