"""Strategies that look for a good state, and keep no path."""
