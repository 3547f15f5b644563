"""TEMPORARY"""

from recreations.core.canvas import ACCENT as ACCENT
from recreations.core.canvas import FAINT as FAINT
from recreations.core.canvas import FONT_SIZE as FONT_SIZE
from recreations.core.canvas import GLOW as GLOW
from recreations.core.canvas import INK as INK
from recreations.core.canvas import PAPER as PAPER
from recreations.core.canvas import RULE as RULE
from recreations.core.canvas import SEATS as SEATS
from recreations.core.canvas import SHADE as SHADE
from recreations.core.canvas import Canvas as Canvas
from recreations.core.canvas import Point as Point
from recreations.core.canvas import fitting as fitting
from recreations.core.canvas import text_width as text_width
from recreations.core.canvas import tint as tint
