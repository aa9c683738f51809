"""Seeding the generators for which a bot gives no seed of its own."""

import os
import random
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_NUMPY = "numpy.random"


class Luck:
    """NumPy's are seeded as it is imported, so that a process's first game goes as any other would."""

    def __init__(self) -> None:
        self._luck = 0
        self._generators_made = 0
        sys.meta_path.insert(0, self)

    def seed(self, luck: int) -> None:
        self._luck, self._generators_made = luck, 0
        random.seed(luck)
        if numpy := sys.modules.get(_NUMPY):
            numpy.seed(luck % 2**32)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPY else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WatchedLoader(name, spec.loader.path, self._seed_numpy)
        return spec

    def _seed_numpy(self, numpy: ModuleType) -> None:
        numpy.seed(self._luck % 2**32)
        new_generator, pid = numpy.default_rng, os.getpid()

        @wraps(new_generator)
        def default_rng(seed: object = None) -> object:
            if seed is None and os.getpid() == pid:  # Forked workers would all draw the same numbers.
                self._generators_made += 1
                seed = [self._generators_made, self._luck]
            return new_generator(seed)

        vars(numpy)["default_rng"] = default_rng


class _WatchedLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, on_load: Callable[[ModuleType], None]) -> None:
        super().__init__(name, path)
        self._on_load = on_load

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._on_load(module)
