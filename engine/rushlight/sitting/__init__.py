"""What the terminal, the JSON protocol and a web page share: saving, the clock and going on.

It imports no terminal library and starts no thread.
"""

from rushlight.sitting.sitting import Sitting

__all__ = ["Sitting"]
