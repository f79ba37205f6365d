"""What the networks for kinds, traits, rows and titles measure, their scores, and the file that holds them."""
