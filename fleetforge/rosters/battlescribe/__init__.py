"""BattleScribe's data and rosters: compiled into a catalogue, read and written."""
