"""Tables whose seats are in different programs."""
