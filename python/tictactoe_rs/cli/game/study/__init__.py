"""The analysis screen."""
