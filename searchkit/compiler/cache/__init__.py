"""What a program takes for granted, as data, and its record on disk for the next process."""
