"""How run.py builds and installs the project. Built files land in this folder."""
