"""The examples of the manual's page on users' own effects."""

import json
import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "own-effects.md").read_text()


def blocks(language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    assert found
    return found


FORMULAS = [json.loads(block) for block in blocks("json")]
