"""What `make bench` measures. Each topic is a module with `measure() -> Table`."""
