import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """On a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()
