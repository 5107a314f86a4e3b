"""A league's outcome for the terminal, a browser and a spreadsheet."""
