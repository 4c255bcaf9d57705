"""What every game shares. Nothing here does I/O."""
