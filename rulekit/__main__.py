"""Runs the command line, as `python -m rulekit`."""

from rulekit.console.app import main

if __name__ == "__main__":
    main()
