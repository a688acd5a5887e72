"""Runs the pages inside a browser, on Pyodide. ``tools/app_builder/`` builds the site from it."""
