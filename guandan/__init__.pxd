from guandan._core cimport *  # no-cython-lint
