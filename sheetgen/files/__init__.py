"""Reading and writing users' files: text, YAML, spreadsheets, layouts, manifests and names."""
