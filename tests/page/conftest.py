import pytest


@pytest.fixture
async def site(site):
    """Slow enough for a browser to keep up, and quick enough that countdowns take little time."""
    await site.start_game(time_scale=4)
    return site
