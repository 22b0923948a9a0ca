"""Simulated players, and the runs made of them, shared by the tests and the benchmarks."""
