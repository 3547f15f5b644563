import pytest

import recreations as rec
from recreations.calculator import road_map


def test_the_map_meets_the_books_figures():
    usa = road_map()
    assert (len(usa.cities), len(usa.roads)) == (114, 222)
    assert [sum(road[i] for road in usa.roads) for i in (2, 3)] == [44_764, 51_255]
    assert road_map(usa.roads) == usa
    assert usa.exits["Beatrice"]["North_Platte"].miles == 267
    assert usa.exits["Mobile"]["Meridian"].minutes == 195
    assert usa.distances("norfolk")["Los_Angeles"] == 2996


@pytest.mark.parametrize(
    "call",
    [
        lambda: road_map([]),
        lambda: road_map([("A", "A", 1, 1)]),
        lambda: road_map([("A", "B", 0, 1)]),
        lambda: road_map([("A", "B", 1, 1), ("B", "A", 2, 2)]),
        lambda: road_map([("A", "B", 1, 1), ("C", "D", 2, 2)]),
        lambda: road_map([("A b", "a_B", 1, 1)]),
        lambda: road_map().distances("Atlantis"),
    ],
)
def test_bad_input(call):
    with pytest.raises(rec.InvalidOption):
        call()


def test_the_shared_map_cannot_be_altered():
    usa = road_map()
    for table in (usa.exits, usa.exits["Mobile"], usa.distances("Mobile")):
        with pytest.raises(TypeError):
            table["Meridian"] = 0
