import pytest

from scripts.lib.home_assistant import NEWEST, OLDEST

on_each_release = pytest.mark.parametrize(
    "release", [NEWEST, pytest.param(OLDEST, marks=pytest.mark.long)], ids=["newest", "oldest"]
)
