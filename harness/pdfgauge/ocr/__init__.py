"""Reading the image of a page whose language nobody gave."""
