"""The combat journal: what each fight came to, read from its log."""
