"""Those who last from fight to fight."""
