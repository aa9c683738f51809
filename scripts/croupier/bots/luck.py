"""Seeding the generators that a bot may use without making its own."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_NUMPY = "numpy.random"


class Luck:
    """NumPy's is seeded as it is imported, so that a process's first game goes as any other would."""

    def __init__(self) -> None:
        self._luck = 0
        sys.meta_path.insert(0, self)

    def seed(self, luck: int) -> None:
        self._luck = luck
        random.seed(luck)
        if numpy := sys.modules.get(_NUMPY):
            numpy.seed(luck % 2**32)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPY else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SeedingLoader(name, spec.loader.path, self._luck % 2**32)
        return spec


class _SeedingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, seed: int) -> None:
        super().__init__(name, path)
        self._seed = seed

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        module.seed(self._seed)
