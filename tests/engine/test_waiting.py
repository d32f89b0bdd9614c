import gc
import queue
import threading
import time

import psutil
import pytest

from hypercolor_engine.waiting import Flag, Queue, Timer


def test_a_timed_wait_lasts_its_time_unless_it_is_woken():
    flag, started = Flag(), time.monotonic()
    assert not flag.wait(0.05)
    assert time.monotonic() - started >= 0.05
    Timer(0.01, flag.set).start()
    assert flag.wait(30)
    assert time.monotonic() - started < 20


def test_a_cancelled_timer_ends_at_once_and_keeps_no_handle():
    gc.collect()
    rung, handles = [], psutil.Process().num_fds()
    for _ in range(20):
        (timer := Timer(600, lambda: rung.append(1))).start()
        time.sleep(0.001)
        timer.cancel()
        timer.join()
    assert not rung
    assert psutil.Process().num_fds() <= handles + 2


def test_no_wake_is_lost_between_many_threads():
    numbers = Queue(1)

    def put_all():
        for number in range(200):
            numbers.put(number, timeout=600)

    for _ in range(3):
        threading.Thread(target=put_all, daemon=True).start()
    assert sorted(numbers.get(timeout=600) for _ in range(600)) == sorted([*range(200)] * 3)
    with pytest.raises(queue.Empty):
        numbers.get(timeout=0.01)
