"""Any other game that has BattleScribe data, judged as that data says."""
