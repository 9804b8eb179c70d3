"""Whole games: their moves, reasons, review and files."""
