import gamenight
from gamenight.common import text
from tests.games.preppers.big_packs import big_preppers


def test_the_work_of_loading_the_largest_pack_is_linear_in_its_multipliers(
    tmp_path,
):
    path = big_preppers(tmp_path, 40, 40, 100)
    text._slug.cache_clear()
    pack = gamenight.load("preppers", pack=path).pack
    assert list(pack.warnings()) == []
    work = text._slug.cache_info()
    assert work.misses < 2 * (40 + 100)
    assert work.hits < 10 * 40 * 100
    assert pack.multiplier_table()[3][:3] == [5, 6, 7]
