"""The server: the browser app in `browser/`, and the seats of friends at browsers and terminals."""
