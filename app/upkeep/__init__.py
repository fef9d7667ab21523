"""Work that spans the features: merging players, clearing away, rebuilding."""
