"""Builds the app as a static site. docs/app.md says how it works."""
