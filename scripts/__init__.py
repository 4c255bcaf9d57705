"""Tools for those who work on tilenook. They do not ship."""
