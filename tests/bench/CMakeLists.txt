# Benchmarks: built on request, never run as tests.
