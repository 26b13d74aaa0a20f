"""What `kon demo` puts on the site. Bots make the moves, in the names of labelled players."""
