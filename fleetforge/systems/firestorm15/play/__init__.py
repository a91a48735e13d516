"""Games from files: bots, saved games, simulation and the table tracker."""
