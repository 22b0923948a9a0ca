from durak_bot.service.rate_limit import RateLimit


class Time:
    now = 100.0

    def __call__(self):
        return self.now


def allowed(throttle, key=1):
    return sum(throttle.allows(key) for _ in range(100))


def test_a_burst_passes_and_then_only_the_rate():
    time = Time()
    throttle = RateLimit(per_second=10, burst=40, clock=time)

    assert allowed(throttle) == 40
    time.now += 1
    assert allowed(throttle) == 10
    time.now += 3600
    assert allowed(throttle) == 40


def test_each_key_has_a_bucket_of_its_own():
    throttle = RateLimit(per_second=1, burst=3, clock=Time())

    assert [allowed(throttle, key) for key in (1, 2, 1)] == [3, 3, 0]


def test_a_refund_gives_one_back():
    throttle = RateLimit(per_second=1, burst=3, clock=Time())
    allowed(throttle)

    throttle.refund(1)

    assert allowed(throttle) == 1


def test_a_crowd_does_not_make_it_forget_who_is_over_the_limit():
    throttle = RateLimit(per_second=1, burst=3, clock=Time())
    allowed(throttle)

    assert all(throttle.allows(key) for key in range(2, 25_000))
    assert allowed(throttle) == 0
