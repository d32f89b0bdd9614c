import time


def wait_until(predicate, timeout=5, describe=lambda: ""):
    """Return the predicate's first true result."""
    deadline = time.monotonic() + timeout
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"not true within {timeout} s {describe()}"
        time.sleep(0.01)
    return result
