import re

from scripts.lib.reference import ROOT, generated_files


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_generated_docs_are_current():
    stale = [path.name for path, text in generated_files().items() if path.read_text() != text]
    assert not stale, "run scripts/update-docs"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {name}"
            assert not heading or heading in anchors(target), f"{page.name}: {name}#{heading}"


def test_the_workflow_installs_what_the_tests_would_ask_for():
    asked = re.findall(r"missing\+=\((.+)\)", (ROOT / "scripts/lib/setup.sh").read_text())
    installed = (ROOT / ".github/workflows/ci.yml").read_text().split()
    # The runner's image has iproute2.
    assert set(" ".join(asked).split()) - set(installed) == {"iproute2"}
