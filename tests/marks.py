import pytest

# Tests that take a database run on both kinds, unless they carry this.
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
