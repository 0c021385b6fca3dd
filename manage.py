#!/usr/bin/env python
"""The same as the `scoresheet` command, from a checkout."""

from league.cli import main

if __name__ == "__main__":
    main()
