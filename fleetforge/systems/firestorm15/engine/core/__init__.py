"""The rules that need no positions, shared by the game, the odds, the bots and the tracker."""
