"""Python for the browser: fetched by npm and pip at pinned versions, byte-compiled, and cached."""

import hashlib
import io
import lzma
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from importlib import metadata, util
from pathlib import Path, PurePosixPath

import platformdirs

from fleetforge.errors import InputError
from fleetforge.files.atomic import staged_folder, write_atomic

Files = Mapping[str, bytes]
Announce = Callable[[str], None]

PYODIDE = "pyodide@314.0.8"
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# pydantic takes one version of its compiled core, which must have a wheel for the browser.
_WHEELS = (
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "annotated-types==0.8.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
# These work as plain Python, so the installed ones serve.
_INSTALLED = (
    *("blinker", "charset-normalizer", "click", "defusedxml", "flask", "itsdangerous"),
    *("jinja2", "markupsafe", "segno", "tomli", "tomli-w", "werkzeug"),
)
_UNUSED = (
    *("_pydecimal", "_pyrepl/", "_pydatetime", "_pyio", "dbm/", "doctest", "imaplib", "pdb"),
    *("multiprocessing/", "pickletools", "pydoc_data/", "smtplib", "sqlite3/", "unittest/"),
    *("cProfile", "ftplib", "optparse", "plistlib", "poplib", "profile", "pstats", "trace."),
    *("xmlrpc/", "pydantic/v1/", "pydantic/mypy", "werkzeug/debug/"),
)
_NODE = "Install Node.js 18 or later, which comes with npm (on Debian: apt install nodejs npm)."
_PIP = "Install it with `python -m ensurepip`."
_MOST_COMPILED = 12


def cache_folder() -> Path:
    return platformdirs.user_cache_path("fleetforge", appauthor=False)


def npm_package(spec: str, announce: Announce = lambda line: None) -> Path:
    """The folder of an npm package, such as `pyodide@314.0.8`. It is fetched once."""
    folder = cache_folder() / spec.replace("/", "-")
    if not folder.is_dir():
        npm = _program("npm", _NODE)
        announce(f"Fetching {spec} with npm.")
        with staged_folder(folder) as draft:
            options = ("--ignore-scripts", "--no-save", "--no-package-lock", "--no-audit")
            _run("npm", npm, "install", *options, "--prefix", draft, spec)
    return folder / "node_modules" / spec.rpartition("@")[0]


def runtime_files(program: Files, announce: Announce) -> dict[str, bytes]:
    """The files of a site's `runtime` folder, with `program` among them."""
    pyodide = npm_package(PYODIDE, announce)
    libraries = _wheels(announce) | _installed()
    # A compiled module cannot be imported from a zip, so it goes with what is unpacked.
    core = {x: libraries.pop(x) for x in list(libraries) if x.startswith("pydantic_core/")}
    sources = {
        "python_stdlib.zip": _used(_unzipped((pyodide / "python_stdlib.zip").read_bytes())),
        "libraries.xz": _used(libraries),
        "program.xz": {**program, **core},
    }
    # Not every host knows that .mjs is a script.
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    files = {name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in names}
    return files | _compiled(sources, pyodide, announce)


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip without dates, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, 9)
    return content.getvalue()


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    found = (x for x in folder.rglob("*") if x.is_file() and "__pycache__" not in x.parts)
    return {prefix + each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _used(files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(_UNUSED)}


def _is_shipped(name: str) -> bool:
    path = PurePosixPath(name)
    is_licence = "licen" in name.lower() and ".dist-info/" in name
    return ".." not in path.parts and (name.endswith((".py", "emscripten.so")) or is_licence)


def _wheels(announce: Announce) -> dict[str, bytes]:
    folder = cache_folder() / f"wheels-{_digest(x.encode() for x in (*_WHEELS, *_PLATFORM))}"
    if not folder.is_dir():
        pip = [sys.executable, "-m", "pip"] if util.find_spec("pip") else [_program("pip", _PIP)]
        announce("Fetching pydantic for the browser with pip.")
        with staged_folder(folder) as draft:
            options = ("--no-deps", "--no-compile", "--only-binary=:all:", *_PLATFORM)
            _run("pip", *pip, "install", *options, "--target", draft, *_WHEELS)
    return {name: content for name, content in files_in(folder).items() if _is_shipped(name)}


def _installed() -> dict[str, bytes]:
    files = (each for name in _INSTALLED for each in metadata.files(name) or ())
    return {x.as_posix(): x.read_binary() for x in files if _is_shipped(x.as_posix())}


def _compiled(sources: Mapping[str, Files], pyodide: Path, announce: Announce) -> dict[str, bytes]:
    """Each set of files as a zip of bytecode. Compiling on a phone would treble the start."""
    script, folder = Path(__file__).with_name("compile.mjs"), cache_folder() / "compiled"
    plain = {name: zipped(files, zipfile.ZIP_STORED) for name, files in sources.items()}
    tools = PYODIDE.encode(), script.read_bytes()
    cached = {name: folder / f"{_digest([*tools, plain[name]])}-{name}" for name in plain}
    if missing := [name for name, path in cached.items() if not path.is_file()]:
        node = _program("node", _NODE)
        announce("Compiling for the browser. This is done once for each release.")
        with tempfile.TemporaryDirectory() as scratch:
            pairs = {name: (Path(scratch, name), Path(scratch, f"c-{name}")) for name in missing}
            for name, (source, _) in pairs.items():
                source.write_bytes(plain[name])
            _run("node", node, script, pyodide, *(x for pair in pairs.values() for x in pair))
            for name, (_, target) in pairs.items():
                write_atomic(cached[name], _packed(name, _unzipped(target.read_bytes())))
    for path in cached.values():
        path.touch()
    for old in sorted(folder.glob("[!.]*"), key=lambda x: x.stat().st_mtime)[:-_MOST_COMPILED]:
        old.unlink(missing_ok=True)
    return {name: path.read_bytes() for name, path in cached.items()}


def _packed(name: str, files: Files) -> bytes:
    """A zip; or a zip compressed as a whole, which is half the size, if Python can open it."""
    is_whole = name.endswith(".xz")
    return lzma.compress(zipped(files, zipfile.ZIP_STORED)) if is_whole else zipped(files)


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _program(name: str, advice: str) -> str:
    if not (found := shutil.which(name)):
        raise InputError(f"Publishing needs {name}, which is not installed. {advice}")
    return found


def _run(name: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        last_lines = [line[:300] for line in done.stderr.strip().splitlines()[-6:]]
        raise InputError(f"Nothing was published, because {name} failed:", *last_lines)
