"""The formats in which a pack can be printed."""

from gamenight.game import Game
from gamenight.printing.contents import Edition, contents_of
from gamenight.printing.options import PrintOptions
from gamenight.printing.pdf import PdfPress
from gamenight.printing.png import PngPress
from gamenight.printing.press import Press


def press_for(
    kind: type[Game], new: Edition, options: PrintOptions, old: Edition | None = None
) -> Press:
    """What will write the print of a pack, or of how it differs from an old one."""
    press = PngPress if options.format == "png" else PdfPress
    return press(contents_of(kind, new, options, old), options)
