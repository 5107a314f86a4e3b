"""Names and pictures."""

import re
from io import BytesIO
from pathlib import Path
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import ExifTags, Image
from table.fake_browser import encoded, sit, swatch
from traitlets import TraitError

from longsuit_widget import Table
from longsuit_widget.table import settings


def opened(data):
    return Image.open(BytesIO(data))


def near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=True))


def test_a_phone_photo_is_stored_small_upright_and_anonymous(tmp_path, saves):
    photo = Image.new("RGB", (4000, 3000), "blue")
    photo.paste("red", (0, 0, 2000, 3000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "TELLTALE"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "TELLTALE"
    path = tmp_path / "photo.jpg"
    photo.save(path, exif=exif, comment="TELLTALE", xmp=b"TELLTALE", icc_profile=b"TELLTALE")

    browser = sit()
    browser.table.background = path
    small = opened(sent := browser.state["background"])
    assert small.size == (1440, 1920)
    assert near(small.getpixel((700, 100)), (255, 0, 0))
    assert not small.getexif()
    assert b"TELLTALE" not in sent + saves.read_bytes()
    assert saves.stat().st_size < 200_000
    assert sit().state["background"] == sent


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("RGBA", (0, 128, 0, 100), "PNG", (0, 128, 0, 100)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("I;16B", 0x4000, "TIFF", (64, 64, 64, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("P", (0, 0, 255), "GIF", (0, 0, 255, 255)),
        ("1", 1, "BMP", (255, 255, 255, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(mode, colour, kind, expected):
    table = Table(avatars=[encoded(Image.new(mode, (600, 300), colour), kind)])
    small = opened(table.avatars[0]).convert("RGBA")
    assert small.size == (256, 128)
    assert near(small.getpixel((9, 9)), expected)


def test_a_picture_is_a_path_or_bytes(tmp_path):
    path = tmp_path / "back.png"
    path.write_bytes(swatch())
    sources = [path, str(path), swatch(), bytearray(swatch()), memoryview(swatch())]
    assert {opened(Table(card_back=source).card_back).size for source in sources} == {(8, 6)}


def test_an_upload_changes_one_chair():
    avatars = sit().do("set", [swatch()], name="avatars", chair=2).state["avatars"]
    assert (avatars[:2], opened(avatars[2]).size, avatars[3]) == (["cat", "fox"], (8, 6), "bear")


def test_what_is_no_picture_is_named_and_changes_nothing(tmp_path):
    (tmp_path / "notes.png").write_text("<svg/>")
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(40_000_001)
    table = Table(background="blue")
    for source, cause in [
        (tmp_path / "notes.png", "notes.png is not a picture"),
        (b"", "not a picture"),
        (swatch()[:45], "not a picture"),
        (tmp_path / "huge.jpg", "huge.jpg is over 40 MB"),
        (bytes(40_000_001), "over 40 MB"),
        (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\2\0;", "too many pixels"),
        (tmp_path / "missing.png", r"missing\.png.*cannot be opened"),
        (tmp_path, "cannot be opened"),
        ("purple", "Choose green, blue"),
        ("~nobody-at-all/me.png", "home directory|cannot be opened"),
    ]:
        with pytest.raises(TraitError, match=cause):
            table.background = source
        assert table.background == "blue"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP"])
def test_a_damaged_picture_is_read_or_refused(kind, caplog):
    rng, table, refusals = Random(0), Table(remember=False), []
    whole = encoded(Image.new("RGB", (8, 8), "red"), kind)
    for _ in range(30):
        damaged = bytearray(whole)
        damaged[rng.randrange(min(len(whole), 60))] ^= 1 << rng.randrange(4)
        try:
            table.avatars = [damaged]
        except TraitError as refusal:
            refusals.append(str(refusal))
    assert refusals
    assert all(refusal.startswith("That file") for refusal in refusals)
    caplog.clear()


@pytest.mark.parametrize(
    "name", ["<b>é</b>", "👩‍👩‍👧", "ليلى", "x" * 200, "]]>&\"'\uffff"], ids=ascii
)
def test_a_name_is_text_wherever_it_goes(name):
    browser = sit().do("set", name="names", value=name, chair=0)
    assert sit().state["names"] == browser.state["names"] == [name]
    for _ in ("before the deal", "after"):
        picture = ElementTree.fromstring(browser.table._repr_mimebundle_()[0]["image/svg+xml"])
        assert name[0] in "".join(picture.itertext())
        assert picture.find(".//{*}b") is None
        browser.table.deal()


def test_a_name_is_one_line():
    assert Table(names=[" Ann\n\tLee\0\ud83d"]).names == ["Ann Lee"]


@pytest.mark.parametrize(
    ("module", "designs"),
    [("faces", "CardFace"), ("backs", "CardBack"), ("felts", "Felt"), ("animals", "Animal")],
)
def test_the_browser_knows_every_design(module, designs):
    source = (Path(__file__).parents[2] / "js/src/art" / f"{module}.js").read_text("utf-8")
    assert set(get_args(getattr(settings, designs))) <= set(re.findall(r"[\w-]+", source))
