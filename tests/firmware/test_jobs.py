"""Every background job answers."""

import sys
import threading

import pytest

from firmware.jobs import BackgroundJobs


@pytest.mark.parametrize("threaded", [False, True])
def test_a_failure_reaches_its_handler_or_is_a_warning_and_later_jobs_still_run(threaded):
    jobs, heard = BackgroundJobs(threaded), []
    jobs.warn = heard.append
    jobs.run(lambda: 1 / 0, heard.append, lambda error: heard.append(type(error)))
    jobs.run(lambda: sys.exit(3), heard.append)
    jobs.run(lambda: "done", heard.append)
    jobs.close()
    assert heard == []
    jobs.deliver()
    assert (heard[0], "exit status 3" in heard[1], heard[2:]) == (ZeroDivisionError, True, ["done"])


def test_a_timer_is_on_time_while_the_worker_hangs():
    jobs, release, heard = BackgroundJobs(), threading.Event(), []
    jobs.run(release.wait)
    jobs.later(3, lambda: heard.append("timer"))
    for tick in range(4):
        jobs.deliver()
        heard.append(tick)
    assert (heard, jobs.wait(0)) == ([0, 1, "timer", 2, 3], False)
    release.set()
    jobs.close()
