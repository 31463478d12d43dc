"""Times a peer's job and prints "WALL CPU" in seconds, for bench to read."""
import time


def timed(job, factor=1.0):
    """Prints the fastest of a few runs. factor scales a part of the job up to the whole."""
    runs, began = [], time.perf_counter()
    while len(runs) < 7 and time.perf_counter() - began < 1.5:
        wall, cpu = time.perf_counter(), time.process_time()
        job()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = min(runs)
    print(wall * factor, cpu * factor)
