"""Getting a move ready, a key or a tile at a time, for any kind of screen."""
