"""The long jobs. Each imports what it needs where it runs, and deals in plain values."""
