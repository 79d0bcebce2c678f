"""Figures from other people's formats.

`files` picks a reader, which cuts its text into `entries`. `reading` turns each into a `drafts`
row for the referee to correct, and `saving` compares the rows with the campaign.
"""
