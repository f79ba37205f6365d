"""`--render` and `--follow`. Nothing here is imported without one of them."""
