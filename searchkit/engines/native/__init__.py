"""The native engine: a kernel and the user's methods, compiled together and given their data."""
