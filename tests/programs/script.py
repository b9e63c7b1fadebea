import time


def fetch():
    time.sleep(0.3)


def add_up():
    end = time.process_time() + 0.1
    while time.process_time() < end:
        pass


for _ in range(5):
    fetch()
    add_up()
