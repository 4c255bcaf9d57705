"""The server: the browser app in `client/`, and the seats of friends at browsers and terminals."""
