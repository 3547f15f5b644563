import sys

import pytest

import recreations as rec
from recreations.core.files import read_versioned


def test_a_very_long_number_is_refused_even_if_python_would_read_it(tmp_path):
    path = tmp_path / "long.json"
    path.write_text(f'{{"format": 1, "n": {"9" * 10**5}}}')
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        with pytest.raises(rec.InvalidFile, match="4,300 digits"):
            read_versioned(path, "record", 1)
    finally:
        sys.set_int_max_str_digits(limit)
