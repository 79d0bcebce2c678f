"""The referee changes the fight: its sides and figures, or what happened away from it."""
