"""What makes the weights that the site ships."""
