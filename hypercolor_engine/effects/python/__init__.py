"""Users' Python effects. They are code, so only a child process ever runs or imports them."""
