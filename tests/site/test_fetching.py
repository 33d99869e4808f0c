"""Downloads, from a mirror that the test serves itself; and the commands' arguments."""

import io
import os
import tarfile
from shutil import which

import pytest

from knn_course.cli import main
from knn_course.folders import checksum, write_files, zipped
from knn_course.site import runtime
from knn_course.site.chapters import links
from knnlib.course.exercises import SOURCES


@pytest.fixture
def mirror(tmp_path, serving, monkeypatch):
    """An empty registry, and a user whose settings name no other."""
    for name in list(os.environ):
        if name.lower().startswith(("pip_", "npm_config_")):
            monkeypatch.delenv(name)
    folder = tmp_path / "mirror"
    write_files(folder, {"index.html": b""})
    monkeypatch.setattr(runtime, "CACHE", tmp_path / "cache")
    with serving(folder) as address:
        (tmp_path / "npmrc").write_text(f"; mine\nregistry = {address}\ncache={tmp_path}/npm\n")
        monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", address)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", address)
        yield folder, address


def publish_tarball(folder, address):
    about, buffer = f'{{"name": "pyodide", "version": "{runtime.PYODIDE}"', io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as package:
        entry = tarfile.TarInfo("package/package.json")
        entry.size = len(about) + 1
        package.addfile(entry, io.BytesIO(f"{about}}}".encode()))
    place = f"pyodide/-/{runtime.TARBALL}"
    version = f'{about}, "dist": {{"tarball": "{address}{place}"}}}}'
    index = f'{{"name": "pyodide", "versions": {{"{runtime.PYODIDE}": {version}}}}}'
    write_files(folder, {place: buffer.getvalue(), "pyodide/index.html": index.encode()})
    return buffer.getvalue()


@pytest.mark.parametrize("npm", [which("npm"), None], ids=["as installed", "without npm"])
def test_pyodide_comes_from_the_users_registry_once(mirror, monkeypatch, npm):
    monkeypatch.setattr(runtime, "which", lambda _: npm)
    tarball = publish_tarball(*mirror)
    monkeypatch.setitem(runtime.CHECKSUMS, runtime.TARBALL, checksum(tarball))
    assert runtime.cached(runtime.TARBALL, runtime.from_npm) == tarball
    assert runtime.cached(runtime.TARBALL, fetch=None) == tarball


def test_numpy_comes_from_the_users_index(mirror, monkeypatch):
    about = f"numpy-{runtime.NUMPY}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: numpy\nVersion: {runtime.NUMPY}\n".encode()
    wheel = zipped({f"{about}/METADATA": metadata, f"{about}/WHEEL": b"Wheel-Version: 1.0\n"})
    write_files(mirror[0], {f"numpy/{runtime.WHEEL}": wheel})
    monkeypatch.setitem(runtime.CHECKSUMS, runtime.WHEEL, checksum(wheel))
    assert runtime.cached(runtime.WHEEL, runtime.from_pip) == wheel


def test_a_missing_wrong_or_damaged_file_is_never_used(mirror, monkeypatch):
    monkeypatch.setattr(runtime, "which", lambda _: None)
    with pytest.raises(runtime.Unavailable, match=r"could not be downloaded.*404"):
        runtime.cached(runtime.TARBALL, runtime.from_npm)
    tarball = publish_tarball(*mirror)
    with pytest.raises(runtime.Unavailable, match="wrong checksum"):
        runtime.cached(runtime.TARBALL, runtime.from_npm)
    assert not runtime.CACHE.exists()
    write_files(runtime.CACHE, {runtime.TARBALL: b"cut off"})
    monkeypatch.setitem(runtime.CHECKSUMS, runtime.TARBALL, checksum(tarball))
    assert runtime.cached(runtime.TARBALL, runtime.from_npm) == tarball


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("https://github.com/a/knn.lib", "a/knn.lib/blob/main"),
        ("https://www.github.com/a/b.git/", "a/b/blob/main"),
        ("https://github.com/a/b/tree/spring", "a/b/blob/spring"),
        ("https://gitlab.com/a/b", None),
    ],
)
def test_colab_opens_only_what_is_on_github(address, place):
    link = f"https://colab.research.google.com/github/{place}/notebooks/01_a.ipynb"
    colab = links(SOURCES / "01_a.py", address)
    assert f'href="{link}"' in colab if place else "Colab" not in colab
    if place:
        assert place.replace("blob", "archive/refs/heads") + ".zip<" in colab


@pytest.mark.parametrize(
    "address", ["git@github.com:a/b.git", "a/b", "https://a.org/<b>", "https://me:token@a.org/b"]
)
def test_an_address_that_students_could_not_use_or_should_not_see_is_refused(address, tmp_path):
    with pytest.raises(SystemExit, match="address"):
        main(["site", str(tmp_path), "01", "--repository", address])


def test_serve_names_a_missing_site_and_a_port_that_is_taken(mirror, tmp_path):
    with pytest.raises(SystemExit, match="there is no site in"):
        main(["serve", str(tmp_path)])
    port = mirror[1].rstrip("/").rpartition(":")[2]
    with pytest.raises(SystemExit, match=f"port {port} cannot be used"):
        main(["serve", str(mirror[0]), "--port", port])
