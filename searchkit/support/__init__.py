"""What any program needs: the cache folder, memory, extras and fingerprints."""
