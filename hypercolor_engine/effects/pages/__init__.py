"""Pages with script, which a headless Chromium draws."""
