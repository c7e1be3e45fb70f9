"""What the compiler knows of values: their shapes, and how those are found and laid out."""
