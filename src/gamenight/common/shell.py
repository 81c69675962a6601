"""Commands that we offer for pasting: into PowerShell on Windows, and a POSIX shell elsewhere."""

import re
import shlex
import sys

_PLAIN = re.compile(r"-[\w-]*|[\w./\\][\w./\\:-]*")
# PowerShell takes curly quotes for straight ones.
_SPECIAL_IN_DOUBLE_QUOTES = re.compile('[$`"\u201c-\u201e]')
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


def command_line(program: str, *arguments: str) -> str:
    """A command with its arguments quoted for this system's shell."""
    if sys.platform != "win32":
        return shlex.join([program, *arguments])
    line = " ".join(map(_for_powershell, [program, *arguments]))
    # Without the call operator, a quoted program is only a string.
    return line if _PLAIN.fullmatch(program) else f"& {line}"


def _for_powershell(word: str) -> str:
    """Quote one word, if possible in a way that the older Command Prompt reads too."""
    if _PLAIN.fullmatch(word):
        return word
    if _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
