"""Forms that turn a request into an action for the ledger."""
