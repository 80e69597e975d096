"""Integrals and fast kernels, behind names that say what they return."""
