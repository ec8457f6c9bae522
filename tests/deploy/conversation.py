import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

PATIENCE_SECONDS = 180


def conversation(test):
    """Run an async test, in a thread of its own because Playwright may hold this one's event loop."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), PATIENCE_SECONDS)).result()

    return run
