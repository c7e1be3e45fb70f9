"""The driver, which keeps a search within its limits, and what it asks of a strategy."""
