"""One package for each game. Only the registry in `core` names them."""
