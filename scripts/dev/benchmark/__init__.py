"""The benchmark behind scripts/bench. Each part is a module with `measure(tiny: bool) -> dict[str, float]`."""
