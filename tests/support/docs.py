"""The commands that the docs give, so that tests can run them as they are written."""

import re

from tests.support.processes import ROOT


def examples(page, heading, language):
    text = (ROOT / "docs" / page).read_text()
    section = re.search(rf"^(#+) {re.escape(heading)}\n(.*?)(?=^##+ |\Z)", text, re.S | re.M)[2]
    found = re.findall(rf"^```{language}\n(.*?)^```", section, re.S | re.M)
    assert found, f"no {language} under {heading}"
    return found
