"""Whole programs, from standard input to one number. They use nothing from teachkit."""
