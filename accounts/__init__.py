from compat import finder

finder.install()
