"""The score pad's own copies of packs."""

from tests.pages import elements
from tests.server.clients import refusal

PAD = "/score/draftosaurus"


def kept_after(reply):
    [pad] = [each for each in elements(reply.raise_for_status().text) if each.get("id") == "pad"]
    return {key: pad[f"data-{key}"] for key in ("kept", "library", "packs")}


def test_a_pad_keeps_a_pack_that_is_made_private_and_no_other_pad_gets_it(browser):
    owner, guest = browser(), browser()
    address = owner.post("/packs/new/draftosaurus").headers["location"]
    choice = f"pack {address.rpartition('/')[2]}"
    owner.post(f"{address}/sharing", shared="true")
    pad = kept_after(guest.post(PAD, tap=choice))
    owner.post(f"{address}/sharing", shared="false")
    assert kept_after(guest.post(PAD, **pad)) == pad
    for fields in ({"tap": choice}, pad | {"tap": f"newest {pad['library']}"}):
        assert refusal(guest.post(PAD, **fields)) == (
            409,
            "That pack has been deleted, is private, or has faults. Choose another.",
        )


def test_a_pad_with_no_copy_of_a_pack_that_has_gone_says_so_and_still_names_it(browser):
    reply = browser().post(PAD, library="gone")
    assert "cannot be played now" in reply.text
    assert "Forest of Sameness" in reply.text
    assert kept_after(reply)["library"] == "gone"


def test_a_pack_of_another_game_is_refused(browser):
    owner = browser()
    address = owner.post("/packs/new/preppers").headers["location"]
    assert owner.post(PAD, tap=f"pack {address.rpartition('/')[2]}").status_code == 409


def test_a_pad_whose_copy_of_the_pack_is_damaged_takes_no_tap(browser):
    scorer, damaged = browser(), '{"": {"name": 7}}'
    assert "This pad cannot be read" in scorer.post(PAD, packs=damaged).text
    assert scorer.post(PAD, packs=damaged, tap="clear").status_code == 409


def test_the_verdict_and_the_warnings_isolate_each_name_whole(browser):
    scorer, pad = browser(), {}
    hebrew, arabic = "\u05de. \u05db\u05d4\u05df", "\u0639\u0644\u064a <2>"
    in_the_river = [f"put summer {seat} off off river river 0 trex any" for seat in (0, 1)]
    for tap in (f"name 0 {hebrew}", f"name 1 {arabic}", *in_the_river):
        reply = scorer.post(PAD, **pad, tap=tap)
        pad = kept_after(reply)
    first, second = f"<bdi>{hebrew}</bdi>", "<bdi>\u0639\u0644\u064a &lt;2&gt;</bdi>"
    assert f"So far: {first} and {second} share the win with 1 point." in reply.text
    assert f"<li>{second}: 1 dinosaur, where a whole game gives 12.</li>" in reply.text
