"""The coach as the page in web/ meets it: JSON in and out, inside Pyodide."""
