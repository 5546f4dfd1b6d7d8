"""Layout analysis, which turns the content of a page into blocks in reading order."""
