"""Faces of a user's own, for tests."""

HALF = """<title>Half</title><meta category="display">
<meta property="ink" type="color" default="#ff0000">
<meta property="dot" type="color" default="#000000">
<body style="margin: 0"><div style="height: 50vh; background: var(--ink)"></div>
{% if dot != "#000000" %}<div style="position: absolute; left: 100px; top: 250px; width: 20px;
height: 20px; background: var(--dot)"></div>{% endif %}
"""


def add_faces(engine, **pages):
    """Save each page under its name, with a title unless it has one, and rescan."""
    (folder := engine.data_dir / "effects").mkdir(exist_ok=True)
    for name, page in pages.items():
        head = "" if "<title>" in page else f'<title>{name}</title><meta category="display">'
        (folder / f"{name}.html").write_text(head + page, "utf-8")
    return engine.call("rescan_effects")
