"""The browser front: one application, served by `fleetforge web` or run under Pyodide."""
