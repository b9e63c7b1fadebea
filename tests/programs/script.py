import time


def fetch():
    time.sleep(0.3)


def add_up():
    end = time.monotonic() + 0.1
    while time.monotonic() < end:
        pass


for _ in range(5):
    fetch()
    add_up()
