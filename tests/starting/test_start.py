"""start.py in a fresh copy of the course, with the traps of Windows and macOS laid out here."""

import ast
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import pytest

import start
from knn_course import Problem
from knn_course.starting.environment import Environment
from knn_course.starting.installer import install_course, uv_environment
from knn_course.starting.mirror import uv_variables

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.usefixtures("only_what_is_installed")
INSTALL = "knn_course.starting.environment.install_course"
slow = pytest.mark.slow
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and links")


def fresh_copy(folder):
    folder.mkdir(parents=True)
    for name in ("start.py", "pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for name in ("knnlib", "knn_course", "data", "notebooks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def output(*command, cwd=None):
    variables = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    """Windows' usual encoding misreads é, and cannot read the bytes of Á at all."""
    checkout = fresh_copy(tmp_path_factory.mktemp("Users") / "José Á" / "knn")
    said = output(sys.executable, checkout / "start.py", "install")
    assert "[1/3]" in said and "[3/3]" in said and "Trying pip" not in said
    return Environment(checkout)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A package index on this computer, which is the only one that pip is told about."""
    asked, answering = Event(), Event()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.set()
            answering.wait()
            with suppress(ConnectionError):  # an interrupted pip has hung up
                super().do_GET()

        def log_message(self, *_):
            pass

    (tmp_path / "index").mkdir()
    handler = partial(Handler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("UV_NO_CACHE", "1")
        server.asked, server.answering, server.folder = asked, answering, tmp_path / "index"
        answering.set()
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        answering.set()
        server.shutdown()


def publish(mirror, name, tag="py3-none-any"):
    (mirror.folder / name).mkdir()
    with zipfile.ZipFile(mirror.folder / name / f"{name}-1-{tag}.whl", "w") as wheel:
        about = f"{name}-1.dist-info"
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr(f"{about}/RECORD", "")


@pytest.mark.parametrize("line", ["--help", "slides --help", "install -h", "--port 1 -h"])
def test_help_installs_nothing(tmp_path, monkeypatch, capsys, line):
    monkeypatch.setattr(start, "HERE", tmp_path)
    with pytest.raises(SystemExit, match="0"):
        sys.exit(start.main(line.split()))
    assert "usage: knn-course" in capsys.readouterr().out and not list(tmp_path.iterdir())


def test_help_needs_only_the_standard_library():
    assert "start.py test" in output(sys.executable, "-S", ROOT / "start.py", "--help")


def test_an_old_python_can_read_far_enough_to_be_told():
    tree = ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 7))
    assert [type(node) for node in tree.body[:3]] == [ast.Expr, ast.Import, ast.If]


@pytest.mark.parametrize(
    ("line", "extras", "in_checkout"),
    [
        ("", [], True),
        ("--port 8890 --no-browser", [], True),
        ("update", [], True),
        ("update mine", [], False),
        ("update my-course", [], False),
        ("build 03", [], False),
        ("slides decks", ["teach"], False),
        ("test -k x", start.extras_to_test(), True),
    ],
)
def test_each_command_gets_what_it_needs(tmp_path, monkeypatch, line, extras, in_checkout):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Environment, "install", lambda _, extras: calls.append(extras))
    monkeypatch.setattr(start, "run", lambda _, module, folder, **__: calls.append(folder))
    start.main(line.split())
    assert calls == [extras, start.HERE if in_checkout else Path.cwd()]


def test_advice_names_the_command_that_was_typed(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    this_one = SimpleNamespace(install=lambda _: None, python=sys.executable, programs=tmp_path)
    monkeypatch.setattr(start, "Environment", lambda _: this_one)
    assert start.main(["serve", str(tmp_path)]) == 1
    assert "Run: python start.py site" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("release", "chip", "embeds"),
    [("", "", True), ("15.2", "arm64", True), ("14.6", "arm64", False), ("15.1", "x86_64", False)],
)
def test_tests_ask_only_for_what_has_wheels(monkeypatch, release, chip, embeds):
    monkeypatch.setattr("platform.mac_ver", lambda: (release, (), chip))
    assert ("embed" in start.extras_to_test()) == embeds


def test_tests_do_without_onnx_runtime_on_python_3_15(monkeypatch):
    monkeypatch.setattr(start, "sys", SimpleNamespace(version_info=(3, 15, 0)))
    assert start.extras_to_test() == ["teach", "test"]


@slow
def test_a_student_gets_no_teaching_or_test_tools(student):
    installed = {path.name.partition("-")[0] for path in student.packages.glob("*.dist-info")}
    assert {"jupyterlab", "anywidget", "scikit_learn"} <= installed
    assert installed.isdisjoint({"nbgrader", "playwright", "sphinx", "pytest", "mypy"})


@slow
def test_the_next_start_is_silent_and_needs_no_index(student, mirror, tmp_path):
    said = output(sys.executable, student.checkout / "start.py", "copy", "mine", cwd=tmp_path)
    assert said.startswith("mine: ") and not mirror.asked.is_set()
    assert list(tmp_path.glob("mine/01_*.ipynb"))


@slow
def test_imports_work_when_pth_files_are_skipped(student, tmp_path):
    code = (
        f"import sys; sys.path.append({str(student.packages)!a}); import knn_course.cli; "
        "from knnlib import pure; from knnlib.paths import DATA; print(DATA)"
    )
    found = output(student.python, "-S", "-c", code, cwd=tmp_path)
    assert Path(found.strip()) == student.checkout / "data"


@slow
def test_no_path_is_left_for_a_locale_to_misread(student):
    files = [*student.packages.glob("*.pth"), *student.packages.glob("knn*.py")]
    assert files and all(path.read_bytes().isascii() for path in files)


@slow
def test_uv_uses_pips_mirror(student, mirror):
    publish(mirror, "local")
    uv = [student.python, "-m", "uv", "pip", "install", "--python", student.python]
    subprocess.run([*uv, "--dry-run", "local"], env=uv_environment(student.python), check=True)
    assert mirror.asked.is_set()


def test_pips_settings_are_put_in_uvs_words():
    listing = r"""
:env:.index-url='https://s01:pw@env.example/simple'
download.proxy='http://not-for-installing.example'
global.cert='C:\\Users\\José\\ca.pem'
global.extra-index-url='\nhttps://a.example/simple\nhttps://b.example/simple'
global.index-url='https://global.example/simple'
global.trusted-host='global.example'
install.find-links='/wheels /more'
install.trusted-host='install.example'
"""
    assert uv_variables(listing) == uv_variables("") | {
        "UV_DEFAULT_INDEX": "https://s01:pw@env.example/simple",
        "UV_INDEX": "https://a.example/simple https://b.example/simple",
        "UV_FIND_LINKS": "/wheels,/more",
        "UV_INSECURE_HOST": "install.example",
        "SSL_CERT_FILE": "C:\\Users\\José\\ca.pem",
    }


@slow
def test_pip_is_tried_when_uv_fails_and_its_reason_is_shown(student, mirror, tmp_path, capfd):
    (tmp_path / "requirements.txt").write_text("")
    (tmp_path / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["elsewhere"]\nbuild-backend = "elsewhere"\n'
    )
    publish(mirror, "elsewhere", "py3-none-another_platform")
    with pytest.raises(Problem, match="pip failed, as it says above"):
        install_course(student.python, tmp_path, [], repair=False)
    said = capfd.readouterr()
    assert "Trying pip" in said.out and "No matching distribution" in said.err


@posix
def test_ctrl_c_while_installing(tmp_path, mirror):
    checkout = fresh_copy(tmp_path / "knn")
    mirror.answering.clear()
    command = [sys.executable, checkout / "start.py"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as starting:
        assert mirror.asked.wait(120)
        os.killpg(starting.pid, signal.SIGINT)
        _, errors = starting.communicate()
    assert (starting.returncode, errors.split(".")[0].strip()) == (130, "Stopped")
    assert Environment(checkout).last_install() == {}


@pytest.fixture
def installs(monkeypatch):
    """What Environment asks to have installed, with the slow parts left out."""
    calls = []

    def create(environment):
        shutil.rmtree(environment.folder, ignore_errors=True)
        output(sys.executable, "-m", "venv", "--without-pip", environment.folder)
        (environment.packages / "pip").mkdir()
        if environment.python.endswith(".exe"):
            (environment.programs / "python").rename(environment.python)
        calls.append("create")

    monkeypatch.setattr(Environment, "create", create)
    monkeypatch.setattr(INSTALL, lambda python, checkout, *asked: calls.append(asked))
    return calls


@posix
def test_extras_arrive_once_and_stay(tmp_path, installs):
    environment = Environment(fresh_copy(tmp_path / "knn"))
    for extras in ([], [], ["teach"], [], ["teach"]):
        environment.install(extras)
    (environment.checkout / "requirements.txt").write_text("new pins")
    environment.install([])
    (environment.checkout / "knn_course/slides/assets/present/package.json").write_text("{}")
    environment.install([])
    assert installs == ["create", ([], False), *[(["teach"], False)] * 3]
    with pytest.raises(Problem, match="no extra 'taech'"):
        environment.install(["taech"])


@posix
def test_an_interrupted_install_is_repaired(tmp_path, installs, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    environment = Environment(fresh_copy(tmp_path / "knn"))
    environment.install([])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(INSTALL, interrupted)
        environment.install(["teach"])
    environment.install([])  # the lessons still open
    environment.install(["teach"])
    assert installs == ["create", ([], False), (["teach"], True)]


@posix
@pytest.mark.parametrize("change", ["another Python", "Python removed", "folder moved"])
def test_an_environment_that_no_longer_fits_is_replaced(tmp_path, installs, change):
    environment = Environment(fresh_copy(tmp_path / "knn"))
    environment.install(["teach"])
    python = Path(environment.python)
    if change == "folder moved":
        environment = Environment(environment.checkout.rename(tmp_path / "moved"))
    else:
        python.unlink()
    if change == "another Python":
        python.write_text("#!/bin/sh\necho \"('3.99.0', '/elsewhere')\"\n")
        python.chmod(0o755)
    environment.install([])
    assert installs == ["create", (["teach"], False)] * 2
    assert not environment.previous.exists()


@posix
def test_an_environment_is_known_again_where_programs_end_in_exe(tmp_path, installs, monkeypatch):
    monkeypatch.setitem(sysconfig.get_config_vars(), "EXE", ".exe")
    environment = Environment(fresh_copy(tmp_path / "knn"))
    environment.install([])
    environment.install([])
    assert installs == ["create", ([], False)] and not (environment.programs / "python").exists()


@posix
@pytest.mark.parametrize("killed", [False, True])
def test_an_environment_outlives_a_replacement_that_fails(tmp_path, installs, monkeypatch, killed):
    def offline(*_):
        if killed:  # so that nothing is tidied up
            patch.setattr(Environment, "settle", lambda _: None)
        raise Problem("no index")

    environment = Environment(fresh_copy(tmp_path / "knn"))
    environment.install(["teach"])
    (environment.packages / "working.py").touch()
    with monkeypatch.context() as patch, pytest.raises(Problem, match="no index"):
        patch.setattr(Environment, "fits", lambda _: False)  # as under another Python
        patch.setattr(INSTALL, offline)
        environment.install([])
    assert (environment.packages / "working.py").exists() != killed
    installs.clear()
    environment.install([])
    assert installs == [] and (environment.packages / "working.py").exists()


@posix
def test_a_second_command_waits_for_the_first_and_installs_nothing(tmp_path, installs, monkeypatch):
    def install_course(*_):
        second.start()
        assert waiting.wait(60)
        installs.append("install")

    checkout, waiting = fresh_copy(tmp_path / "knn"), Event()
    second = Thread(target=lambda: installs.append(Environment(checkout).install([]) or "done"))
    monkeypatch.setattr(INSTALL, install_course)
    monkeypatch.setattr(
        "knn_course.starting.environment.say", lambda line: "Waiting" in line and waiting.set()
    )
    Environment(checkout).install([])
    second.join()
    assert installs == ["create", "install", "done"]
