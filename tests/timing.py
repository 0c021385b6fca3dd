"""Puts a browser's events in a chosen order, so that no test depends on how fast its machine is."""

from contextlib import contextmanager

from tests.server import wait_until


def intercept(page, pattern, handler, times=None):
    """Use this for `page.route`, which can return before it takes effect. It waits until a request has been caught."""
    page.route(pattern, handler, times=times)
    page.route("**/caught/", lambda route: route.fulfill(status=204))
    if page.url != "about:blank":
        wait_until(lambda: page.evaluate("fetch('/caught/').then(answer => answer.status)") == 204)


@contextmanager
def delayed(page, pattern):
    """Requests to these addresses wait until the block ends."""
    waiting, released = [], False
    # Playwright may hand a request over only after the block has ended.
    intercept(page, pattern, lambda route: route.continue_() if released else waiting.append(route))
    yield
    released = True
    for route in waiting:
        route.continue_()


@contextmanager
def answers_delayed(page, pattern):
    """Requests to these addresses reach the server, and their answers wait until the block ends."""
    waiting, released = [], False

    def hold(route):
        answer = route.fetch()
        return route.fulfill(response=answer) if released else waiting.append((route, answer))

    intercept(page, pattern, hold)
    yield
    released = True
    for route, answer in waiting:
        route.fulfill(response=answer)


@contextmanager
def answers_lost(page, pattern):
    """Until the block ends, requests to these addresses reach the server and their answers do not come back."""
    losing = True

    def lose(route):
        if not losing:
            return route.continue_()
        route.fetch()
        return route.abort()

    intercept(page, pattern, lose)
    yield
    losing = False


def stop_the_clock(page):
    """From now on its timers run, and its time passes, only by `page.clock`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    if page.url != "about:blank":
        page.reload()  # timers that it has already set would run by the real clock, or have run in that jump
