"""Where a table is shown: in a notebook, or on a page that `longsuit` serves."""
