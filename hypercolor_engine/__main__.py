"""Runs the `hypercolor` command as `python -m hypercolor_engine`."""

from .cli.main import main

main(prog_name="hypercolor")
