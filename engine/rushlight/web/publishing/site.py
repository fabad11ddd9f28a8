"""Every file of a site.

Only index.html, sw.js and licences.txt keep their names from one version to the next. The rest are
named by their contents, so that no cache can ever mix two versions.
"""

from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from msgspec import json

from rushlight.journal.worlds import texts_of
from rushlight.web.edition import Edition
from rushlight.web.publishing.book import Book
from rushlight.web.publishing.credits import licences
from rushlight.web.publishing.engine import engine_files, packed
from rushlight.web.publishing.runtime import Fetched

PAGE = Path(__file__).resolve().parents[1] / "page"
# The later of two sheets wins, so their order is fixed.
_STYLES = ("colours", "base", "layout", "cover", "story", "prompt", "panel", "map", "dialogs")


def build(book: Book, runtime: list[Fetched]) -> dict[str, bytes]:
    pyodide = next(fetched.files for fetched in runtime if "pyodide.mjs" in fetched.files)
    engine, page = {"engine.bin": _engine(book, runtime)}, _page(book, runtime)
    parts = {"runtime": pyodide, "engine": engine, "page": page}
    folders = {part: f"{part}-{_digest(files)}" for part, files in parts.items()}
    files = {
        f"{folders[part]}/{name}": data for part in parts for name, data in parts[part].items()
    }
    large = [name for name in files if name.endswith((".wasm", ".zip", ".bin"))]
    settings = {
        "id": book.id,
        "runtime": f"{folders['runtime']}/",
        "downloads": {name: len(files[name]) for name in large},
        "pictures": book.pictures,
    }
    scripts = [f"{folders['page']}/{name}" for name in page if name.endswith(".js")]
    files |= book.files
    files["licences.txt"] = licences(runtime).encode("utf-8-sig")  # hosts seldom name a charset
    files["index.html"] = _index(book, folders["page"], scripts, settings).encode()
    offline = {"id": book.id, "version": _digest(files), "files": sorted(files)}
    files["sw.js"] = b"const SITE = %s;\n%s" % (json.encode(offline), _source("worker/offline.js"))
    return files


def _engine(book: Book, runtime: list[Fetched]) -> bytes:
    files = engine_files(runtime, adventures=book.adventure is None)
    edition = Edition(rules=book.rules)
    if book.adventure:
        edition = Edition(book.id, book.title, texts_of(book.adventure), book.rules)
    files |= {f"{book.rules}/{name}": text.encode() for name, text in book.pack.items()}
    files["edition.json"] = json.encode(edition)
    return packed(files)


def _page(book: Book, runtime: list[Fetched]) -> dict[str, bytes]:
    names = sorted(path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.js"))
    files = {name: _source(name) for name in [*names, "icon.svg"] if name != "worker/offline.js"}
    styles = [_source(f"styles/{name}.css") for name in _STYLES]
    for fetched in runtime:
        fonts = {name: data for name, data in fetched.files.items() if name.endswith(".woff2")}
        files |= fonts
        styles += [_font_face(fetched.part.name, name) for name in fonts]
    colours = "".join(f"--own-{name}: {colour};" for name, colour in book.colours.items())
    return files | {"page.css": b"\n".join([*styles, f":root {{{colours}}}\n".encode()])}


def _font_face(family: str, file: str) -> bytes:
    style = "italic" if "italic" in file else "normal"
    weight = "200 900" if "wght" in file else "400"
    return (
        f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: {weight};'
        f' font-display: swap; src: url("{file}"); }}'
    ).encode()


def _index(book: Book, folder: str, scripts: list[str], settings: object) -> str:
    cover = book.cover
    art = cover and f'<img src="{cover.src}" alt="{escape(cover.alt)}">'
    modules = [name for name in scripts if "/worker/" not in name and "/early." not in name]
    return Template(_source("index.html").decode()).substitute(
        page=folder,
        title=escape(book.title),
        blurb=escape(book.blurb),
        author=escape(book.author),
        art=art or _source("doorway.html").decode(),
        modules="\n".join(f'<link rel="modulepreload" href="{name}">' for name in modules),
        settings=json.encode(settings).decode().replace("<", "\\u003c"),
    )


def _source(name: str) -> bytes:
    return (PAGE / name).read_bytes()


def _digest(files: Mapping[str, bytes]) -> str:
    sums = {name: sha256(data).hexdigest() for name, data in files.items()}
    return sha256(json.encode(sums, order="sorted")).hexdigest()[:10]
