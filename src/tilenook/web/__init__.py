"""The full-screen app in a browser."""
