import pytest

from tests.guarantees.scene import Scene
from tests.simulation.memory_store import MemoryStore
from tests.support.clock import FakeClock
from tests.support.world import World


@pytest.fixture(scope="session")
def fresh_scene():
    """Call it for the scene as it was first made, which is far quicker than making another."""
    scene = Scene(World(MemoryStore(), FakeClock()))
    world = scene.world
    store, now, luck = world.store.inner.copy(), world.clock.now(), world.entropy.getstate()
    uploads = world.backend.uploads

    def rewound():
        world.__init__(store.copy(), FakeClock(now))
        world.entropy.setstate(luck)
        world.backend.uploads |= uploads
        return scene

    return rewound
