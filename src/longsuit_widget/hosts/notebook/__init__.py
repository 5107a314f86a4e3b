"""The table as a widget in a notebook."""
