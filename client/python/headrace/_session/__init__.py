"""Sessions, and their way to a server."""
