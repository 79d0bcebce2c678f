"""Players declare, roll and pick from their phones. docs/phones.md describes it."""
