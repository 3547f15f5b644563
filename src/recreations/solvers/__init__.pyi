from . import compiled as compiled
from . import cover as cover
from . import equilibria as equilibria
from . import impartial as impartial
from . import jobs as jobs
from . import paths as paths
from .paths import product_path as product_path
from .search.solitaire import count_shortest as count_shortest
