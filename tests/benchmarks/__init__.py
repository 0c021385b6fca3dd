"""`uv run python -m tests.benchmarks` prints the table in docs/performance.md. It is not part of the test run."""
