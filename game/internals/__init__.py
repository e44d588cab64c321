"""All code that relies on private parts of a library: check it when that library is upgraded.

pyproject.toml bounds those libraries' versions from above, and tests/internals compares each
shortcut with the library's own way. This file imports nothing, so that code which must not load
Django can use the folder too.
"""
