"""SQLite storage: one file, written by one process."""
