"""One way to write a running time, for the terminal and the web page alike."""

_UNITS = (("nanoseconds", 1e9), ("microseconds", 1e6), ("milliseconds", 1e3))


def format_duration(seconds: float) -> str:
    """Three significant figures below a second ("1.84 milliseconds"), HH:MM:SS.mmm from there."""
    for unit, per_second in _UNITS:
        # Round first, so that 999.7 microseconds moves up to 1.00 milliseconds.
        amount = float(f"{seconds * per_second:.3g}")
        if amount < 1000:
            decimals = 2 if amount < 10 else 1 if amount < 100 else 0
            return f"{amount:.{decimals}f} {unit}"
    whole_seconds, milliseconds = divmod(round(seconds * 1000), 1000)
    minutes, whole_seconds = divmod(whole_seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{whole_seconds:02}.{milliseconds:03}"
