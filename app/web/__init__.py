"""HTTP: thin routes over the features."""
