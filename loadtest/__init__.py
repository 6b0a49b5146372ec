"""The load test behind `scripts/load`. docs/performance.md explains its figures."""
