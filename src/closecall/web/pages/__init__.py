"""One module for each page, with the routes that serve it in `ROUTES`."""
