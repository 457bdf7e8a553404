"""Our files against numpy, Pillow and Golly themselves."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageOps

import command
import life

RANDOM = np.random.default_rng(3)
FIELD = RANDOM.integers(0, 2, (23, 70), dtype=np.uint8)
NOISE = Image.fromarray(RANDOM.integers(0, 256, (57, 83, 3), dtype=np.uint8))


def field_from(*arguments, field=None):
    return np.load(io.BytesIO(command.call("run", "--to", "npy", *arguments, field=field).stdout))


def read(path, *options):
    return field_from(path, "-k", 0, *options)


def dithered(picture):
    return ~np.asarray(picture.convert("1"))


def test_numpy_loads_our_npy(tmp_path):
    command.call("run", "-k", 3, "-o", tmp_path / "out.npy", field=FIELD)
    loaded = np.load(tmp_path / "out.npy")
    assert loaded.dtype == np.uint8
    np.testing.assert_array_equal(loaded, life.evolve(FIELD, 3))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("code", "?bBhHiIqQefdg")
def test_we_load_numpys_npy(code, byte_order, order):
    array = FIELD.astype(np.dtype(code).newbyteorder(byte_order), order=order)
    np.testing.assert_array_equal(field_from("-k", 0, field=array), FIELD)


def test_we_read_what_numpy_prints_and_saves_as_text(tmp_path):
    small = FIELD[:9, :40]
    saved = io.StringIO()
    np.savetxt(saved, small, header="a title\n\n9 40 1", footer="the end")
    printed = [form(small.astype(dtype)) for form in (str, repr) for dtype in (bool, "u1", float)]
    for text in [saved.getvalue(), repr([list(row) for row in small]), *printed]:
        (tmp_path / "field").write_text(text)
        np.testing.assert_array_equal(read(tmp_path / "field"), small)


@pytest.mark.parametrize("shape", [(23, 70), (40, 41), (1, 9)])
def test_golly_continues_our_rle_to_the_same_population(tmp_path, shape):
    field = np.random.default_rng(4).integers(0, 2, shape, dtype=np.uint8)
    field[:, 0] = 0
    command.call("run", "-k", 0, "-o", tmp_path / "out.rle", field=field)
    for k in (1, 60):
        printed = subprocess.check_output(
            ["bgolly", "-m", str(k), "-i", str(k), tmp_path / "out.rle"]
        )
        assert int(printed.split()[-1].replace(b",", b"")) == life.evolve(field, k).sum()


@pytest.mark.parametrize("mode", ["RGB", "L", "1", "P"])
def test_our_dither_is_pillows_bit_for_bit(tmp_path, mode):
    picture = NOISE.convert(mode)
    picture.save(tmp_path / "in.png")
    expected = dithered(picture.convert("RGB") if mode == "P" else picture)
    np.testing.assert_array_equal(read(tmp_path / "in.png"), expected)


@pytest.mark.parametrize("code", range(1, 9))
@pytest.mark.parametrize("name", ["in.png", "in.jpg"])
def test_exif_orientation_is_applied_as_pillow_would(tmp_path, name, code):
    # Whole 8x8 blocks of black and white come through JPEG unchanged.
    blocks = np.kron(FIELD[:3, :5], np.full((8, 8), 255, np.uint8))
    exif = Image.Exif()
    exif[0x0112] = code
    Image.fromarray(blocks).save(tmp_path / name, exif=exif, quality=100)
    expected = dithered(ImageOps.exif_transpose(Image.open(tmp_path / name)))
    np.testing.assert_array_equal(read(tmp_path / name), expected)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"subsampling": 0}, {"restart_marker_rows": 1}]
)
def test_a_jpeg_is_as_dark_as_pillow_finds_it(tmp_path, mode, options):
    picture = ImageOps.colorize(
        Image.open(command.ROOT / "notebooks" / "landscape.png"), "navy", "orange"
    )
    picture.convert(mode).save(tmp_path / "in.jpg", **options)
    expected = Image.open(tmp_path / "in.jpg").convert("RGB")
    assert read(tmp_path / "in.jpg").mean() == pytest.approx(dithered(expected).mean(), abs=0.005)
    fitted = read(tmp_path / "in.jpg", "--fit", "150x999")
    assert fitted.shape == (150, 150)
    assert fitted.mean() == pytest.approx(dithered(expected).mean(), abs=0.01)


def test_pillow_sees_our_png_and_every_frame_of_our_gif(tmp_path):
    for name in ("out.png", "out.gif"):
        command.call("run", "-k", 5, "--scale", 1, "-o", tmp_path / name, field=FIELD)
    np.testing.assert_array_equal(dithered(Image.open(tmp_path / "out.png")), life.evolve(FIELD, 5))
    with Image.open(tmp_path / "out.gif") as animation:
        assert animation.n_frames == 6
        for k in range(6):
            animation.seek(k)
            np.testing.assert_array_equal(dithered(animation.convert("L")), life.evolve(FIELD, k))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_we_load_numpys_npz(tmp_path, save):
    save(tmp_path / "one.npz", FIELD.T.astype(float))
    np.testing.assert_array_equal(read(tmp_path / "one.npz"), FIELD.T)
    save(tmp_path / "two.npz", start=FIELD, end=FIELD)
    with pytest.raises(RuntimeError, match='"start", "end"'):
        read(tmp_path / "two.npz")


NAMED = ["bmp", "gif", "tif", "webp", "ico", "ppm"]


@pytest.mark.parametrize("extension", [*NAMED, "tga", "pcx", "sgi", "dds"])
def test_a_picture_that_we_do_not_read_is_to_be_converted(tmp_path, extension):
    NOISE.save(tmp_path / f"in.{extension}")
    name = extension if extension in NAMED else "unknown kind"
    with pytest.raises(RuntimeError, match=f"(?i)found .*{name}.* convert .* to PNG"):
        read(tmp_path / f"in.{extension}")


@pytest.mark.parametrize(
    "text",
    [
        "#CXRLE Pos=-3,-3\nx = 3, y = 3, rule = B3/S23:P7,6,\nb2o$2o$bo!",
        "#C first\n#CXRLE Pos=-3,-3\nx = 3, y = 3, rule = B3/S23:P7,6\nb2o$2o$bo!",
        "x = 9, y = 3, rule = B3/S23:P7,6\nb2o$2o$bo!",
        "x = 3, y = 3\n#r B3/S23:P7,6\nb2o$2o$bo!",
        "#r B3/S23:P7,6\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!",
        "#Life 1.05\n#R B3/S23:P7,6\n#P -3 0\n.**\n**.\n.*.",
    ],
)
def test_we_place_a_pattern_on_its_plane_as_golly_does(tmp_path, text):
    path = tmp_path / "in.rle"
    path.write_text(text + "\n")
    printed = subprocess.check_output(["bgolly", "-m", "12", "-i", "1", path], text=True)
    gollys = [line.split()[-1] for line in printed.splitlines() if line[:1].isdigit()]
    rows = command.call("stats", "-k", 12, path).stdout.decode().splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == gollys
