"""TEMPORARY"""

from recreations.core.scene import Paint as Paint
from recreations.core.scene import Scene as Scene
