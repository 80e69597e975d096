"""Explorers, figures, exercise checks and what the assignments share."""
