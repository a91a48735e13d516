"""Cards as people type them, one short text a field: in a sheet and in the editor alike."""
