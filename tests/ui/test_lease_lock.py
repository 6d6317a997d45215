from concurrent.futures import ThreadPoolExecutor

from predecon.ui.lease_lock import LeaseLock


def test_holders_do_not_overlap():
    lock, holders = LeaseLock(lease_seconds=60), []

    def hold_lock(number):
        with lock.acquire():
            holders.append(number)
            sum(range(200_000))
            return holders.pop(0) == number and not holders

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(hold_lock, range(20)))


def test_lease_expires_during_long_work():
    lock, done = LeaseLock(lease_seconds=0.01), []
    with lock.acquire():
        with lock.acquire():
            done.append("short")
        done.append("long")
    assert done == ["short", "long"]
