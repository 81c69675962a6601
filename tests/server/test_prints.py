"""The editor's Print panel."""

import io
import tempfile
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from PIL import Image

from gamenight.packs.archives import write_archive
from tests.editor.drafts import Editing
from tests.printing.prints import photo


@pytest.mark.slow
def test_a_packs_pictures_are_printed_as_png_and_no_file_is_left(browser, tmp_path, monkeypatch):
    editing, upload = Editing("drop-bears"), io.BytesIO()
    editing.set("cards.0.image", "a.png")
    editing.set("cards.1.image", "gone.png")
    write_archive(upload, editing.text, {"a.png": photo("#ff00ff")})
    owner = browser()
    address = owner.client.post(
        "/packs/import", files={"pack": ("mine.zip", upload.getvalue())}
    ).headers["location"]
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    reply = owner.post(f"{address}/png", only_changes=True)
    assert reply.headers["content-type"] == "application/zip"
    assert '"gone.png" is missing' in unquote(reply.headers["gamenight-warnings"])
    with Image.open(ZipFile(io.BytesIO(reply.content)).open("pieces/damper.png")) as card:
        assert card.getpixel((372, 380))[:3] == pytest.approx((255, 0, 255), abs=4)
    assert browser().post(f"{address}/png").status_code == 404
    assert list(tmp_path.glob("gamenight-print-*")) == []
