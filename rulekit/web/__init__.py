"""The browser table: a server and a static page."""
