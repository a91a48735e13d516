"""Lists whose rules are data: a tree of picks over a catalogue of entries, groups and limits."""
