"""Each module's `rows()` measures some jobs beside their baselines. Run them with `make bench`."""
