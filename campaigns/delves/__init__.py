"""The time between fights: the clock, lights, wanderers and encounters."""
