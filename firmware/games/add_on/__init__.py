"""Makes a whole mode out of an add-on's GridGame."""
