"""What a campaign takes into the dungeon: its marching order and its wandering tables."""
