"""Reading the image of a page: cleaning it, finding its lines, and choosing who reads them."""
