"""Chess, fairy chess and their kin, on one engine. Start a game with `recreations.new`."""
