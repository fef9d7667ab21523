"""Running a site: its settings, its administrators and what they do, and who may come in."""
