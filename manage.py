#!/usr/bin/env python3
"""Run any command of the site. `serve` and `test` install what they need first."""

from konsite import bootstrap, cli

if __name__ == "__main__":
    bootstrap.ensure_packages()
    cli.main()
