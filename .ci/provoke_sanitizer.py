"""Hands the core a bad pointer, which a sanitised build must report: `overrun` or `misalign`."""

import ctypes
import sys

from guandan import _core

capsule = ctypes.py_object(vars(_core)["__pyx_capi__"]["gd_rules_from_preset"])
python = ctypes.pythonapi
python.PyCapsule_GetName.restype = ctypes.c_char_p
python.PyCapsule_GetPointer.restype = python.PyMem_RawMalloc.restype = ctypes.c_void_p
address = python.PyCapsule_GetPointer(capsule, python.PyCapsule_GetName(capsule))
fill_rules = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int)(address)

size, offset = {"overrun": (16, 0), "misalign": (128, 1)}[sys.argv[1]]
fill_rules(python.PyMem_RawMalloc(ctypes.c_size_t(size)) + offset, 0)
