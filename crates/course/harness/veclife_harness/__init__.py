"""Loads, runs and watches a user's Python. The command judges what is seen here."""
