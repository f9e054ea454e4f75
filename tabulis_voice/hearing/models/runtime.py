"""What the speech libraries need of the system."""

import ctypes
import sys

_VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")


def lacks_visual_cpp() -> bool:
    """ONNX Runtime and CTranslate2 both need it on Windows, where a new installation does not have it."""
    try:
        for library in _VISUAL_CPP if sys.platform == "win32" else ():
            ctypes.CDLL(library)
    except OSError:
        return True
    return False
