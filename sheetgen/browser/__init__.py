"""What the pages need to run inside a browser, on Pyodide. ``website/`` builds the site from it."""
