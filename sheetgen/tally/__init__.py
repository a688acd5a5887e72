"""What the finished sheets of a game show, as people type and save it."""
