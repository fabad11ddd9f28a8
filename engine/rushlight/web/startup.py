"""Shipped as `sitecustomize`, so the browser's Python runs it before Pyodide's own imports.

Pyodide's standard library is a zip of source, and zipimport compiles each module twice: once to
learn its file's name, and once to run it. Keeping the first result saves two fifths of the boot.
"""

import gc
import zipimport

_compile = zipimport._get_module_code  # type: ignore[attr-defined]
_latest: dict[tuple[object, str], object] = {}


def _compile_once(importer: object, name: str) -> object:
    if (importer, name) not in _latest:
        _latest.clear()
        _latest[importer, name] = _compile(importer, name)
    return _latest[importer, name]


if __name__ == "sitecustomize":
    zipimport._get_module_code = _compile_once  # type: ignore[attr-defined]
    gc.disable()  # until the engine is loaded
