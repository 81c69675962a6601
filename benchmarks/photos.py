"""Measure importing photos of 12 megapixels, by `pack import` and in the editor.

`python benchmarks/photos.py [PHOTOS]`. The target is for JPEG, and HEIC is reported beside it.
"""

import io
import random
import subprocess
import sys
import tempfile
import time
import uuid
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pillow_heif
import psutil
from PIL import ExifTags, Image

from reporting import verdict

PHOTOS, SECONDS, MEGABYTES = 100, 60, 500
SIZE = (4032, 3024)
UPLOADS_AT_ONCE = 6  # as many as a browser could send
COMMAND = [sys.executable, "-m", "gamenight"]


def a_photo(seed: int, side: tuple[int, int] = SIZE) -> Image.Image:
    """Blotches with fine grain, which make a file as large as a phone's."""
    rng = random.Random(seed)

    def noise(shrunk: int) -> Image.Image:
        width, height = side[0] // shrunk, side[1] // shrunk
        grains = Image.frombytes("RGB", (width, height), rng.randbytes(3 * width * height))
        return grains.resize(side, Image.Resampling.BILINEAR)

    return Image.blend(noise(64), noise(2), 0.15)


def write_photos(folder: Path, suffix: str, count: int) -> list[Path]:
    """JPEG files all differ, and lie on their side. HEIC is so slow to make that one is copied."""
    folder.mkdir()
    files = [folder / f"Scenario {number}{suffix}" for number in range(count)]
    photo, exif = a_photo(1), Image.Exif()
    if suffix == ".heic":
        pillow_heif.from_pillow(photo).save(files[0], quality=50, enc_params={"preset": "fast"})
        for file in files[1:]:
            file.write_bytes(files[0].read_bytes())
        return files
    exif[ExifTags.Base.Orientation] = 6
    for number, file in enumerate(files):
        photo.paste(a_photo(number, (256, 256)))
        photo.save(file, quality=92, exif=exif)
    return files


def measured(pid: int, work: Callable[[], object]) -> tuple[float, float]:
    """The seconds that some work takes, and the most megabytes that a process has meanwhile."""
    began, peak, process = time.perf_counter(), 0, psutil.Process(pid)
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        working.result()
    return time.perf_counter() - began, peak / 2**20


def report(what: str, count: int, figures: tuple[float, float], made: bytes) -> None:
    seconds, megabytes = figures
    if len(zipfile.ZipFile(io.BytesIO(made)).namelist()) != count + 1:
        raise SystemExit(f"{what}: the pack does not have {count} pictures.")
    line = (
        f"{what}: {seconds:.1f} s and {megabytes:.0f} MB, for a pack of {len(made) / 2**20:.0f} MB"
    )
    if count == PHOTOS and ".jpg" in what:
        is_met = seconds < SECONDS and megabytes < MEGABYTES
        line += f"; target {SECONDS} s and {MEGABYTES} MB {verdict(is_met)}"
    print(line)


def import_command(sheet: Path, out: Path, *more: str | Path) -> list[str | Path]:
    part = ["--game", "preppers", "--part", "scenarios"]
    return [*COMMAND, "pack", "import", sheet, *part, "--out", out, *more]


def by_command(sheet: Path, files: list[Path]) -> tuple[tuple[float, float], bytes]:
    out = files[0].parent.with_suffix(".zip")
    command = import_command(sheet, out, "--pictures", files[0].parent)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        return measured(process.pid, process.wait), out.read_bytes()


def in_the_editor(pack: Path, files: list[Path]) -> tuple[tuple[float, float], bytes]:
    data = f"{files[0].parent}-data"
    serve = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data", data]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdout
        try:
            url = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
                return upload_all(client, server.pid, pack, files)
        finally:
            server.terminate()


def upload_all(
    client: httpx.Client, pid: int, pack: Path, files: list[Path]
) -> tuple[tuple[float, float], bytes]:
    client.get("/")
    added = client.post("/packs/import", files={"pack": (pack.name, pack.read_bytes())})
    address = added.headers["location"]

    def upload(number: int) -> None:
        fields = {"target": f"scenarios.{number}.image", "tab": "benchmark", "run": "batch"}
        photo = {"file": (files[number].name, files[number].read_bytes())}
        headers = {"idempotency-key": uuid.uuid4().hex}
        client.post(
            f"{address}/photos", data=fields, files=photo, headers=headers
        ).raise_for_status()

    with ThreadPoolExecutor(UPLOADS_AT_ONCE) as browser:
        figures = measured(pid, lambda: list(browser.map(upload, range(len(files)))))
    return figures, client.get(f"{address}/zip").content


def main(count: int) -> None:
    # Beside this file, since a temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as name:
        sheet, pack = Path(name, "scenarios.csv"), Path(name, "pack.toml")
        rows = [f"Scenario {number},{{ food = 2 }}" for number in range(max(count, 20))]
        sheet.write_text("\n".join(["name,multipliers", *rows]), encoding="utf-8")
        subprocess.run(import_command(sheet, pack), check=True, stdout=subprocess.DEVNULL)
        for suffix in (".jpg", ".heic"):
            files = write_photos(Path(name, suffix[1:]), suffix, count)
            what = f"{count} {suffix} photos of {files[0].stat().st_size / 2**20:.1f} MB"
            report(f"{what}, by `pack import`", count, *by_command(sheet, files))
            report(f"{what}, in the editor", count, *in_the_editor(pack, files))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else PHOTOS)
