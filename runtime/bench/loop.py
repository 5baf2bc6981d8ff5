"""The peer of loop.json: the same sum and the same log, each line written out as it happens, with no engine around it."""
import sys
import time


def log(source, message):
    sys.stdout.write(f"{time.strftime('%H:%M:%S')}  {source}: {message}\n")
    sys.stdout.flush()


def start(source):
    log(source, "Started.")
    return source, time.monotonic()


def finish(step):
    source, started = step
    log(source, f"Succeeded in {time.monotonic() - started:.2f} s.")


def main(passes):
    package = start("Loop")
    loop = start("Count")
    total = 0
    for i in range(passes):
        task = start(f"Count/Add [pass {i + 1}]")
        total += i
        finish(task)
    finish(loop)
    report = start("Report")
    log("Report", f"The sum is {total}")
    finish(report)
    finish(package)


main(int(sys.argv[1]))
