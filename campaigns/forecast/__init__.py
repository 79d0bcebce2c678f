"""Playing a fight out many times. Workers import `workers`, so it must never lead to Django."""
